// SPDX-License-Identifier: GPL-2.0-only
/* Lays each damaged hunk beside the source, and takes from there what it lost. */
#include "mail/mend/repair.h"

#include <stdlib.h>
#include <string.h>

#include "kernel/tree.h"
#include "mail/limits.h"
#include "mail/mend/guess.h"
#include "mail/mend/intact.h"
#include "mail/mend/respace.h"
#include "mail/text.h"

#define CONTEXT 3
#define DRIFT 40 /* lines that a hunk's line may lie from where its neighbour puts it */

static bool on_side(const struct patch_line *line, char side)
{
	return (line->op == ' ' || line->op == side) && !text_is_blank(line->text);
}

static guint key_at(const struct lookup *source, int at)
{
	return at >= 0 && at < (int)source->keys->len ? g_array_index(source->keys, guint, at) : 0;
}

/* Where among the source's filled lines most of this side fits. Returns how many lines do not. */
static int anchor_find(const struct patch_hunk *hunk, const struct lookup *source, char side,
		       int *anchor)
{
	g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(guint));
	int most = 0, nearest = G_MAXINT;

	for (guint i = 0; i < hunk->lines->len; i++) {
		const struct patch_line *line = hunk->lines->pdata[i];
		guint key = lookup_key(0, line->text);

		if (on_side(line, side))
			g_array_append_val(keys, key);
	}
	*anchor = G_MININT;
	for (int at = 0; at < (int)source->keys->len; at++) {
		int distance = abs(g_array_index(source->filled, int, at) - (int)hunk->old_start);
		int fits = 0;

		for (guint i = 0; i < keys->len; i++)
			fits += key_at(source, at + i) == g_array_index(keys, guint, i);
		/* One brace in the right place is no sign of anything. */
		if (fits >= MIN(2, (int)keys->len) &&
		    (fits > most || (fits == most && distance < nearest))) {
			most = fits;
			nearest = distance;
			*anchor = at;
		}
	}
	return (int)keys->len - most;
}

static bool is_line_at(const struct lookup *source, int at, const char *text)
{
	g_autofree char *ours = NULL, *theirs = NULL;

	if (at < 0 || at >= (int)source->keys->len || key_at(source, at) != lookup_key(0, text))
		return false;
	ours = text_squeeze(text);
	theirs = text_squeeze(source->lines[g_array_index(source->filled, int, at)]);
	return !strcmp(ours, theirs);
}

/* For each line of the hunk, its number in the source or -1. Returns the side that is there. */
static char places_find(const struct patch_hunk *hunk, const struct lookup *source, int *places)
{
	int old_anchor, new_anchor, expected;
	int old_misses = anchor_find(hunk, source, '-', &old_anchor);
	int new_misses = anchor_find(hunk, source, '+', &new_anchor);
	char side = old_misses && !new_misses ? '+' : '-';

	expected = side == '+' ? new_anchor : old_anchor;
	for (guint i = 0; i < hunk->lines->len; i++) {
		const struct patch_line *line = hunk->lines->pdata[i];
		int reach = strlen(text_skip_space(line->text)) > 12 ? DRIFT : 0;

		places[i] = -1;
		if (!on_side(line, side) || expected == G_MININT)
			continue;
		for (int step = 0; step <= 2 * reach && places[i] < 0; step++) {
			int at = expected + (step % 2 ? step / 2 + 1 : -step / 2);

			if (is_line_at(source, at, line->text)) {
				places[i] = g_array_index(source->filled, int, at);
				expected = at;
			}
		}
		expected++;
	}
	return side;
}

static void blank_insert(struct patch_hunk *hunk, guint at)
{
	struct patch_line *blank = patch_add_line(hunk, ' ', "");
	gpointer *lines = hunk->lines->pdata;

	memmove(lines + at + 1, lines + at, (hunk->lines->len - 1 - at) * sizeof(*lines));
	lines[at] = blank;
}

static struct patch_line *line_at(const struct patch_hunk *hunk, int at)
{
	return hunk->lines->pdata[at];
}

/*
 * The source has a blank line between two of the hunk's, above and below, and the
 * hunk may have the other side's lines there. Returns where in the hunk it goes.
 */
static int blank_place(const struct patch_hunk *hunk, int above, int below, char side)
{
	int leading = 0;

	while (leading < below && line_at(hunk, leading)->op == ' ')
		leading++;
	if (below == above + 1 || (above >= 0 && line_at(hunk, above)->op == side))
		return below;
	if (text_is_blank(line_at(hunk, below - 1)->text) ||
	    (below < (int)hunk->lines->len && line_at(hunk, below)->op == side))
		return above + 1;
	if (text_is_blank(line_at(hunk, above + 1)->text))
		return below;
	return leading == above + 1 && leading < CONTEXT ? above + 1 : below;
}

static bool source_blank(const struct lookup *source, int at)
{
	return at >= 0 && source->lines[at] && text_is_blank(source->lines[at]);
}

/* Puts back the blank context lines that the source has, as far as the @@ line counted them. */
static void blanks_restore(struct patch_hunk *hunk, const struct lookup *source, const int *places,
			   char side)
{
	int count = hunk->lines->len, lost = hunk->old_count - patch_hunk_count(hunk, '-');
	g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(int));
	int above = -1, blanks = 0, leading = 0;

	for (int i = 0; i < count; i++) {
		const struct patch_line *line = line_at(hunk, i);

		if (line->op != ' ' && line->op != side)
			continue;
		if (text_is_blank(line->text)) {
			blanks++;
			continue;
		}
		for (int at = places[i] - 1 - blanks;
		     above >= 0 && places[above] >= 0 && at > places[above] &&
		     source_blank(source, at);
		     at--) {
			int gap = blank_place(hunk, above, i, side);

			g_array_append_val(gaps, gap);
		}
		above = i;
		blanks = 0;
	}
	for (guint i = MIN(gaps->len, (guint)lost); i--; lost--)
		blank_insert(hunk, g_array_index(gaps, int, i));
	while (line_at(hunk, leading)->op == ' ')
		leading++;
	if (lost && leading < CONTEXT && source_blank(source, places[0] - 1)) {
		blank_insert(hunk, 0);
		lost--;
	}
	if (lost && places[count - 1] >= 0 && source_blank(source, places[count - 1] + 1))
		blank_insert(hunk, hunk->lines->len);
}

static bool hunk_reread(struct patch_hunk *hunk, const char *path, const struct lookup *source,
			GError **err)
{
	struct guess_doubt doubt = { 0 };
	g_autofree char *words = NULL;
	g_autofree int *places = NULL;
	char side;

	if (!guess_hunk(hunk, path, source, &doubt, err))
		return false;
	words = doubt.words;
	if (words)
		return fail(
			err, RB_ERROR_REFUSED,
			"the hunk at line %u is damaged, and the tree does not tell whether '%s' is added, removed or context. Get the raw mail.",
			hunk->old_start, words);
	if (!doubt.only_present)
		g_clear_pointer(&hunk->damaged, g_free);
	places = g_new(int, hunk->lines->len);
	side = places_find(hunk, source, places);
	blanks_restore(hunk, source, places, side);
	return true;
}

static bool hunk_repair(struct patch *patch, struct patch_hunk *hunk, const struct lookup *source,
			const char *path, bool reindent, GError **err)
{
	g_autofree int *places = NULL;

	if (hunk->damaged) {
		if (!hunk_reread(hunk, path, source, err))
			return false;
		patch_note_repair(patch, "Broken lines and lost markers were restored.");
	} else if (!reindent || !hunk->lines->len) {
		return true;
	}
	places = g_new(int, hunk->lines->len);
	places_find(hunk, source, places);
	if (respace_hunk(hunk, source, places, path, reindent))
		patch_note_repair(patch, "White space was restored from the tree.");
	return true;
}

static bool check_not_hidden(const struct patch_hunk *hunk, GError **err)
{
	for (guint i = 0; i < hunk->lines->len; i++) {
		const struct patch_line *line = line_at(hunk, i);

		if (line->op == '+' && strpbrk(line->text, "@[") &&
		    text_matches("\\[email protected\\]|\\w@(?:\\.\\.\\.|xxxxx)", line->text))
			return fail(
				err, RB_ERROR_REFUSED,
				"the archive hid an address in the added line '%.80s'. Get the raw mail.",
				text_skip_space(line->text));
	}
	return true;
}

static bool diff_lacks_tabs(const struct patch *patch)
{
	bool spaces = false;

	for (guint f = 0; f < patch->files->len; f++) {
		const struct patch_file *file = patch->files->pdata[f];

		for (guint h = 0; h < file->hunks->len; h++) {
			const struct patch_hunk *hunk = file->hunks->pdata[h];

			for (guint i = 0; i < hunk->lines->len; i++) {
				const struct patch_line *line = hunk->lines->pdata[i];

				if (strchr(line->text, '\t'))
					return false;
				spaces |= *line->text || hunk->damaged;
			}
		}
	}
	return spaces;
}

/*
 * A patch without a tab may never have had one. Damage shows in a hunk that does not parse, in
 * a line that the tree spells with other white space, or in code that should be indented.
 */
static bool shows_lost_tabs(const struct patch_file *file, const char *text)
{
	const char *path = patch_file_path(file);
	g_autoptr(rb_lookup) source = NULL;

	if (file_is_intact(file, text))
		return false;
	source = lookup_new(text ?: "");
	for (guint i = 0; i < file->hunks->len; i++) {
		const struct patch_hunk *hunk = file->hunks->pdata[i];
		g_autofree int *places = g_new(int, hunk->lines->len);

		if (hunk->damaged)
			return true;
		if (!hunk->lines->len)
			continue;
		places_find(hunk, source, places);
		if (respace_is_needed(hunk, source, places, path))
			return true;
	}
	return false;
}

static bool patch_lost_tabs(const struct patch *patch, struct tree *tree)
{
	unsigned int lines = 0;

	if (!diff_lacks_tabs(patch))
		return false;
	for (guint f = 0; f < patch->files->len; f++) {
		const struct patch_file *file = patch->files->pdata[f];

		for (guint h = 0; h < file->hunks->len; h++)
			lines += ((struct patch_hunk *)file->hunks->pdata[h])->lines->len;
		/* One that is too long to mend is also too long to search. */
		if (lines > MAIL_MAX_DAMAGED ||
		    shows_lost_tabs(file, tree_read(tree, patch_file_path(file))))
			return true;
	}
	return false;
}

static bool file_repair(struct patch *patch, struct patch_file *file, struct tree *tree,
			bool lost_tabs, unsigned int *mended, GError **err)
{
	const char *path = patch_file_path(file);
	g_autoptr(rb_lookup) source = NULL;
	bool reindent = false;

	for (guint i = 0; i < file->hunks->len; i++) {
		struct patch_hunk *hunk = file->hunks->pdata[i];

		if (!source && (lost_tabs || hunk->damaged)) {
			const char *text = tree_read(tree, path);

			source = lookup_new(text ?: "");
			/* Where the file itself is indented with spaces, no tab was lost. */
			reindent = lost_tabs &&
				   text_matches("(?:\\.[ch]|Kconfig|Makefile|Kbuild)$", path) &&
				   (!text || strstr(text, "\n\t") || !strstr(text, "\n  "));
		}
		*mended += reindent ? hunk->lines->len : 0;
		if (*mended > MAIL_MAX_DAMAGED)
			return fail(
				err, RB_ERROR_INPUT,
				"%s has lost its tabs, and is too long to mend. Get the raw mail.",
				patch->origin);
		if (!hunk_repair(patch, hunk, source, path, reindent, err) ||
		    !check_not_hidden(hunk, err)) {
			g_prefix_error(err, "%s: %s: ", patch->origin, path);
			return false;
		}
	}
	return true;
}

bool patch_is_certain(const struct patch *patch)
{
	for (guint f = 0; f < patch->files->len; f++) {
		const struct patch_file *file = patch->files->pdata[f];

		for (guint h = 0; h < file->hunks->len; h++)
			if (((struct patch_hunk *)file->hunks->pdata[h])->damaged)
				return false;
	}
	return true;
}

struct patch *patch_repair(const struct patch *patch, const char *tree, GError **err)
{
	g_autoptr(rb_patch) copy = patch_copy(patch);
	g_autoptr(Tree) files = tree_open(tree, err);
	unsigned int mended = 0;
	bool lost_tabs;

	if (!files || !patch_check_paths(patch, tree, err))
		return NULL;
	lost_tabs = patch_lost_tabs(patch, files);
	for (guint i = 0; i < copy->files->len; i++)
		if (!file_repair(copy, copy->files->pdata[i], files, lost_tabs, &mended, err))
			return NULL;
	return g_steal_pointer(&copy);
}
