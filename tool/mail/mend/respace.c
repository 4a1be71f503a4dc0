// SPDX-License-Identifier: GPL-2.0-only
#include "mail/mend/respace.h"

#include <string.h>

#include "mail/mend/indent.h"
#include "mail/text.h"

#define LOOK_BACK 60 /* lines of the source that tell how deep the hunk starts */

/* What may have become of the tabs. */
static const struct loss {
	int tab; /* the spaces for one; 0 if each run of white space became one space, or none */
	bool stops; /* as on a screen, where the marker takes the first column */
} losses[] = { { 0, false }, { 8, true }, { 8, false }, { 4, true }, { 4, false }, { 2, false } };

static int indentation(const char *line)
{
	return text_width(line, text_skip_space(line) - line);
}

/* Whether the loss turns a line indented to this column into one with so many spaces. */
static bool explains(const struct loss *loss, int column, int spaces)
{
	if (!loss->tab)
		return spaces <= (column > 0);
	return spaces == column / 8 * loss->tab + column % 8 - (loss->stops && column >= 8);
}

static int column_for(const struct loss *loss, int predicted, int spaces, const char *text)
{
	if (!loss->tab)
		return spaces && !predicted && *text != '*' ? 8 : predicted;
	if (explains(loss, predicted, spaces))
		return predicted;
	spaces += loss->stops && spaces >= loss->tab - 1;
	return spaces / loss->tab * 8 + spaces % loss->tab;
}

static void pad(GString *line, int column)
{
	int at = text_width(line->str, -1);

	for (; at / 8 < column / 8; at = at / 8 * 8 + 8)
		g_string_append_c(line, '\t');
	for (; at < column; at++)
		g_string_append_c(line, ' ');
}

/* Indents the text, and puts tabs back where a run of spaces in the code must have been some. */
static char *line_build(const struct loss *loss, int column, const char *text)
{
	GString *line = g_string_new(NULL);
	bool literal = text[0] == '*' || text[0] == '/';

	pad(line, column);
	while (*text) {
		int run = strspn(text, " "), at = run > 1 ? text_width(line->str, -1) : 0;

		literal |= *text == '"' || *text == '\'' || (text[0] == '/' && text[1] == '*');
		if (literal || run < 2 || loss->tab != 8) {
			g_string_append_c(line, *text++);
			continue;
		}
		if (!loss->stops && run % 8 == 0)
			pad(line, at / 8 * 8 + run);
		else if (loss->stops && (at + run + (column < 8)) % 8 == 0)
			pad(line, at + run + (column < 8));
		else
			g_string_append_len(line, text, run);
		text += run;
	}
	return g_strchomp(g_string_free(line, FALSE));
}

/* Copies the text with the model's white space, as far as both have the same words. */
static size_t spaces_borrow(GString *out, const char *text, const char *model)
{
	size_t shared = 0;

	while (*text && (*text == *model || (*text == ' ' && *model == '\t'))) {
		size_t run = strspn(model, " \t");

		g_string_append_len(out, model, run ?: 1);
		model += run ?: 1;
		text += strspn(text, " ") ?: 1;
		shared++;
	}
	g_string_append(out, text);
	return shared;
}

/* An added line is often a removed one with another ending: that one knows the alignment. */
static char *align_like_removed(const char *text, const struct patch_hunk *hunk, guint at,
				const struct lookup *source, const int *places)
{
	g_autoptr(GString) tried = g_string_new(NULL);
	char *best = g_strdup(text);
	size_t most = 8;

	for (guint i = at > LOOK_BACK ? at - LOOK_BACK : 0; i < at; i++) {
		const struct patch_line *line = hunk->lines->pdata[i];
		size_t shared;

		if (line->op != '-' || places[i] < 0)
			continue;
		g_string_truncate(tried, 0);
		shared = spaces_borrow(tried, text, text_skip_space(source->lines[places[i]]));
		if (shared > most) {
			most = shared;
			g_free(best);
			best = g_strdup(tried->str);
		}
	}
	return best;
}

/* In Kconfig and make, a line that was indented follows the one above. */
static int predict_plain(const char *above, const char *text, int spaces)
{
	if (!spaces)
		return 0;
	if (text_matches("^\\s+(?:help|---help---)$", above))
		return 10;
	if (text_matches("^(?:bool|tristate|int|default|depends|select|imply|help)\\b", text))
		return 8;
	return indentation(above) ?: 8;
}

struct attempt {
	GPtrArray *texts;
	int explained; /* lines whose spaces are what the loss would have left */
};

static void indent_seed(struct indent *indent, const struct patch_hunk *hunk,
			const struct lookup *source, const int *places)
{
	const struct patch_line *first = hunk->lines->pdata[0];

	if (places[0] >= 0) {
		for (int i = MAX(places[0] - LOOK_BACK, 0); i < places[0]; i++)
			indent_follow(indent, source->lines[i]);
	} else if (text_matches("^\\s*\\}$", first->text) && hunk->lines->len > 1) {
		/* A function's end is followed by a blank line or by a name's declaration. */
		const struct patch_line *next = hunk->lines->pdata[1];

		indent->block = text_matches("^(?:static |EXPORT_|$)|\\)$", next->text) ? 8 : 16;
	} else if (strchr(hunk->heading, '(') && !g_str_has_prefix(first->text, "static ")) {
		indent->block = 8;
	}
}

static struct attempt attempt(const struct loss *loss, const struct patch_hunk *hunk,
			      const struct lookup *source, const int *places, bool is_c)
{
	struct attempt result = { g_ptr_array_new_with_free_func(g_free), 0 };
	struct indent sides[2] = { 0 };
	const char *above = "";

	indent_seed(&sides[0], hunk, source, places);
	sides[1] = sides[0];
	for (guint i = 0; i < hunk->lines->len; i++) {
		const struct patch_line *line = hunk->lines->pdata[i];
		const char *text = text_skip_space(line->text);
		int spaces = indentation(line->text), column;
		char *mended;

		if (places[i] >= 0) {
			mended = g_strdup(source->lines[places[i]]);
			column = indentation(mended);
		} else {
			/* With tabs of eight, nothing about the alignment was lost. */
			g_autofree char *aligned =
				loss->tab == 8 ? g_strdup(text) :
						 align_like_removed(text, hunk, i, source, places);

			column = is_c ? indent_predict(&sides[line->op != '-'], text) :
					predict_plain(above, text, spaces);
			mended = line_build(loss, column_for(loss, column, spaces, text), aligned);
		}
		if (*text && explains(loss, column, spaces))
			result.explained += places[i] >= 0 ? 3 : 1;
		if (line->op != '+')
			indent_follow(&sides[0], mended);
		if (line->op != '-')
			indent_follow(&sides[1], mended);
		above = *text ? mended : above;
		g_ptr_array_add(result.texts, mended);
	}
	return result;
}

bool respace_is_needed(const struct patch_hunk *hunk, const struct lookup *source,
		       const int *places, const char *path)
{
	bool is_c = text_matches("\\.[ch]$", path), unindented = false;
	struct indent indent = { 0 };

	if (places[0] >= 0)
		indent_seed(&indent, hunk, source, places);
	for (guint i = 0; i < hunk->lines->len; i++) {
		const struct patch_line *line = hunk->lines->pdata[i];
		const char *text = text_skip_space(line->text);
		int spaces = indentation(line->text);
		bool starred = text_matches("^\\*(?:[ /*]|$)", text);

		if (places[i] >= 0 && strcmp(source->lines[places[i]], line->text) != 0)
			return true;
		if (places[i] < 0 && *text) {
			if (!is_c)
				unindented |= spaces && g_str_has_suffix(path, "Kconfig");
			else if (starred || indent.in_comment)
				unindented |= starred && spaces > 2;
			else
				unindented |= indent_predict(&indent, text) >= 8 ||
					      (!indent.depth && spaces > 1);
		}
		/* The hunk may begin inside a comment. */
		if (is_c && line->op != '-' && (indent.in_comment || !starred))
			indent_follow(&indent, line->text);
	}
	return unindented;
}

static bool line_set(struct patch_line *line, const char *text)
{
	if (!strcmp(line->text, text))
		return false;
	g_free(line->text);
	line->text = g_strdup(text);
	return true;
}

bool respace_hunk(struct patch_hunk *hunk, const struct lookup *source, const int *places,
		  const char *path, bool reindent)
{
	bool is_c = text_matches("\\.[ch]$", path), changed = false;
	struct attempt best = { NULL, -1 };

	for (size_t i = 0; reindent && i < G_N_ELEMENTS(losses); i++) {
		struct attempt next = attempt(&losses[i], hunk, source, places, is_c);
		bool better = next.explained > best.explained;
		GPtrArray *loser = better ? best.texts : next.texts;

		if (loser)
			g_ptr_array_unref(loser);
		best = better ? next : best;
	}
	for (guint i = 0; i < hunk->lines->len; i++) {
		if (best.texts)
			changed |= line_set(hunk->lines->pdata[i], best.texts->pdata[i]);
		else if (places[i] >= 0)
			changed |= line_set(hunk->lines->pdata[i], source->lines[places[i]]);
	}
	if (best.texts)
		g_ptr_array_unref(best.texts);
	return changed;
}
