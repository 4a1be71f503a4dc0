// SPDX-License-Identifier: GPL-2.0-only
#include "place/words.h"

#include "c/likeness.h"

#define TAB 8

/* Appends text, and shifts each row that starts in it. */
static void append_shifted(GString *out, const char *at, const char *end, int shift)
{
	while (at < end) {
		bool starts = !out->len || out->str[out->len - 1] == '\n';
		const char *text = at;
		int columns = 0;

		for (; starts && shift && text < end && (*text == ' ' || *text == '\t'); text++)
			columns = *text == ' ' ? columns + 1 : (columns / TAB + 1) * TAB;
		if (text > at && (text == end || *text != '\n')) {
			columns = MAX(columns + shift, 1);
			for (; columns >= TAB; columns -= TAB)
				g_string_append_c(out, '\t');
			g_string_append_printf(out, "%*s", columns, "");
		}
		at = memchr(text, '\n', end - text);
		at = at ? at + 1 : end;
		g_string_append_len(out, text, at - text);
	}
}

static const char *rows_end(const struct code *code, const struct unit *unit)
{
	return code->rows[unit->end - 1].text + code->rows[unit->end - 1].len;
}

void words_copy(struct version version, GString *out)
{
	append_shifted(out, version.code->rows[version.unit->first].text,
		       rows_end(version.code, version.unit), version.shift);
	g_string_append_c(out, '\n');
}

static const char *word(struct version version, int i)
{
	return i >= 0 && i < version.unit->tokens ?
		       token_text(version.code, version.unit->token + i) :
		       "";
}

/* White space and comments before a token, or after the last. */
struct space {
	const char *at, *end;
};

static struct space space_before(struct version version, int i)
{
	const struct code *code = version.code;
	const struct token *token = &code->tokens[version.unit->token + i];

	return (struct space){ i ? code->text + token[-1].offset + strlen(token[-1].text) :
				   code->rows[version.unit->first].text,
			       i < version.unit->tokens ? code->text + token->offset :
							  rows_end(code, version.unit) };
}

static bool same_space(struct space a, struct space b)
{
	return a.end - a.at == b.end - b.at && !memcmp(a.at, b.at, a.end - a.at);
}

static void put(GString *out, struct version version, int i)
{
	struct space space = space_before(version, i);

	append_shifted(out, space.at, space.end, version.shift);
	if (space.at == space.end && out->len && g_ascii_isalnum(out->str[out->len - 1]) &&
	    g_ascii_isalnum(*word(version, i)))
		g_string_append_c(out, ' ');
	g_string_append(out, word(version, i));
}

/* Tokens first to end of one version. */
struct stretch {
	struct version version;
	int first, end;
};

static int length(const struct stretch *run)
{
	return run->end - run->first;
}

static bool same_words(const struct stretch *a, int i, const struct stretch *b, int j, int count)
{
	while (count-- > 0)
		if (word(a->version, i++) != word(b->version, j++))
			return false;
	return true;
}

static bool same_stretch(const struct stretch *a, const struct stretch *b)
{
	return length(a) == length(b) && same_words(a, a->first, b, b->first, length(a));
}

static void put_stretch(GString *out, const struct stretch *run, int first, int end)
{
	for (int i = first; i < end; i++)
		put(out, run->version, i);
}

static int count_word(struct version version, const char *text)
{
	int count = 0;

	for (int i = 0; i < version.unit->tokens; i++)
		count += !strcmp(word(version, i), text);
	return count;
}

/* The fix adds to the end or the start of a list, whose neighbouring items the tree lacks. */
static bool merge_list(GString *out, const struct stretch *old, const struct stretch *new,
		       const struct stretch *tree)
{
	int kept = length(old), added = length(new) - kept;

	if (!kept || added <= 0)
		return false;
	if (same_words(old, old->first, new, new->first, kept) &&
	    word_in(word(new->version, new->first + kept), "| , || && ")) {
		put_stretch(out, tree, tree->first, tree->end);
		put_stretch(out, new, new->first + kept, new->end);
		return true;
	}
	if (same_words(old, old->first, new, new->first + added, kept) &&
	    word_in(word(new->version, new->first + added - 1), "| , || && ")) {
		put_stretch(out, new, new->first, new->first + added);
		put_stretch(out, tree, tree->first, tree->end);
		return true;
	}
	return false;
}

/* Each side's change must leave the other's meaning alone. */
static bool changes_interfere(struct version old, struct version new, struct version tree)
{
	int callee = unit_callee(old.code, old.unit), theirs = unit_callee(tree.code, tree.unit);
	int ands = count_word(new, "&&") + count_word(tree, "&&") - count_word(old, "&&");
	int ors = count_word(new, "||") + count_word(tree, "||") - count_word(old, "||");
	bool logic[2];

	for (int i = 0; i < 2; i++)
		logic[i] = count_word(i ? new : tree, "&&") != count_word(old, "&&") ||
			   count_word(i ? new : tree, "||") != count_word(old, "||");
	if (logic[0] && logic[1] && ands > 0 && ors > 0)
		return true;
	if (!old.unit->cut_head && old.unit->indent && callee >= 0 && theirs >= 0 &&
	    !count_word(tree, token_text(old.code, callee)) &&
	    !count_word(old, token_text(tree.code, theirs)))
		return true;
	for (int i = 0; i < new.unit->tokens; i++) {
		const char *text = word(new, i);
		int before = count_word(old, text);

		/* The fix repeats what the tree has not, or brings what the tree has elsewhere. */
		if (token_is_name(new.code, new.unit->token + i) &&
		    count_word(new, text) > before &&
		    (before ?
			     !count_word(tree, text) && !old.unit->cut_head && !old.unit->cut_tail :
			     count_word(tree, text) > 0) &&
		    new.unit->tokens < 200)
			return true;
	}
	return false;
}

static void put_kept(GString *out, const struct stretch *old, const struct stretch *new,
		     const struct stretch *tree, bool follows_new)
{
	bool relaid = !same_space(space_before(old->version, old->end),
				  space_before(new->version, new->end));

	if (relaid || (follows_new && old->end < old->version.unit->tokens))
		put(out, new->version, new->end);
	else
		put(out, tree->version, tree->end);
}

enum words_result words_merge(struct version old_version, struct version new_version,
			      struct version tree_version, GString *out)
{
	struct stretch old = { old_version, 0, 0 }, new = { new_version, 0, 0 },
		       tree = { tree_version, 0, 0 };
	g_autofree int *to_new = unit_match_tokens(old_version.code, old_version.unit,
						   new_version.code, new_version.unit);
	g_autofree int *to_tree = unit_match_tokens(old_version.code, old_version.unit,
						    tree_version.code, tree_version.unit);
	g_autoptr(GString) text = g_string_new(NULL);
	int count = old_version.unit->tokens, taken = 0, had = 0;

	for (old.end = 0; old.end <= count; old.end++) {
		bool last = old.end == count, follows_new = false;

		if (!last && (to_new[old.end] < 0 || to_tree[old.end] < 0))
			continue;
		new.end = last ? new_version.unit->tokens : to_new[old.end];
		tree.end = last ? tree_version.unit->tokens : to_tree[old.end];
		if (same_stretch(&old, &new) || same_stretch(&new, &tree)) {
			had += !same_stretch(&old, &new);
			put_stretch(text, &tree, tree.first, tree.end);
		} else if (same_stretch(&old, &tree)) {
			put_stretch(text, &new, new.first, new.end);
			taken += follows_new = true;
		} else if (merge_list(text, &old, &new, &tree)) {
			taken++;
		} else {
			return WORDS_CONFLICT;
		}
		put_kept(text, &old, &new, &tree, follows_new);
		old.first = old.end + 1;
		new.first = new.end + 1;
		tree.first = tree.end + 1;
	}
	if (taken && !had && old_version.unit->key != tree_version.unit->key &&
	    changes_interfere(old_version, new_version, tree_version))
		return WORDS_CONFLICT;
	if (out)
		g_string_append_printf(out, "%s\n", text->str);
	return had && !taken ? WORDS_PRESENT : WORDS_MERGED;
}

char *words_restyle(const struct code *code, const struct unit *unit, const struct code *other,
		    int first, int end)
{
	struct unit span = { .first = other->tokens[first].row,
			     .end = other->tokens[end - 1].row + 1,
			     .token = first,
			     .tokens = end - first };
	struct version ours = { code, unit, 0 }, theirs = { other, &span, 0 };
	g_autofree int *from = unit_match_tokens(other, &span, code, unit);
	GString *text = g_string_new(NULL);
	int next = 0;

	for (int i = 0; i < span.tokens; i++) {
		bool follows_kept = !i || from[i - 1] >= 0;
		bool replaces = from[i] < 0 && follows_kept && next < unit->tokens;
		struct space space = space_before(theirs, i);

		if (from[i] >= 0 && follows_kept && from[i] == next)
			space = space_before(ours, from[i]);
		else if (!i || (replaces &&
				memchr(space_before(ours, next).at, '\n',
				       space_before(ours, next).end - space_before(ours, next).at)))
			space = space_before(ours, next);
		else if (memchr(space.at, '\n', space.end - space.at) &&
			 strcmp(word(theirs, i - 1), ";") != 0)
			space = from[i] > 0 ? space_before(ours, from[i]) :
					      (struct space){ " ", &" "[1] };
		g_string_append_len(text, space.at, space.end - space.at);
		g_string_append(text, word(theirs, i));
		next = from[i] >= 0 ? from[i] + 1 : next;
	}
	put(text, ours, unit->tokens);
	return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
