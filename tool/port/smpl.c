// SPDX-License-Identifier: GPL-2.0-only
/* Writes a change to whole statements as SmPL. */
#include "port/smpl.h"

#include "port/decl.h"

#define NESTING_MAX 64
#define ELIDE_FROM 3 /* statements in an unchanged block */

/* The token after the statement that starts here, or -1 if none does. */
static int skip_statement(const struct code *code, int i, int depth)
{
	if (i >= code->n_tokens || depth > NESTING_MAX || code->tokens[i].cpp ||
	    token_in(code, i, "} else "))
		return -1;
	if (token_is(code, i, "{"))
		return code_closing(code, i) + 1;
	if (unit_is_label(code, token_unit(code, i)) ||
	    (token_in(code, i, "case default ") &&
	     token_is(code, unit_last(token_unit(code, i)), ":")))
		return unit_last(token_unit(code, i)) + 1;
	if (token_is(code, i, "do"))
		i = skip_statement(code, i + 1, depth + 1);
	else if (token_is(code, i + 1, "(") && (token_in(code, i, "if for while switch ") ||
						unit_is_control(code, token_unit(code, i)))) {
		int end = skip_statement(code, code_closing(code, i + 1) + 1, depth + 1);

		return token_is(code, i, "if") && token_is(code, end, "else") ?
			       skip_statement(code, end + 1, depth + 1) :
			       end;
	}
	for (; i >= 0 && i < code->n_tokens && !token_is(code, i, "}");
	     i = code_closing(code, i) + 1)
		if (token_is(code, i, ";"))
			return i + 1;
	return -1;
}

static bool is_statement_list(const struct code *code, int first, int end)
{
	while (first >= 0 && first < end)
		first = skip_statement(code, first, 0);
	return first == end;
}

/* Tokens of the text before. The text after has the same ones outside first and end. */
struct span {
	int first, end;
	int above, below; /* where the statement before starts and the one after ends, or -1 */
};

struct change {
	const struct code *code[2];
	int first, end; /* the tokens that differ, in whole rows */
	int growth;
	const struct item *item;
	int open; /* the item's brace */
};

static bool is_context(const struct code *code, int first, int end)
{
	for (int i = MAX(first, 0); i < end; i++)
		if (code->tokens[i].cpp || token_in(code, i, "switch case default ") ||
		    unit_is_label(code, token_unit(code, i)))
			return false;
	return first >= 0 && end > first;
}

/* The run of a block's statements that covers the change. */
static bool cover(const struct change *change, int open, struct span *span)
{
	const struct code *code = change->code[OLD];
	int close = code_closing(code, open), at = open + 1;

	*span = (struct span){ -1, -1, -1, -1 };
	for (int next; at < close; at = next) {
		next = code->tokens[at].cpp ? unit_last(token_unit(code, at)) + 1 :
					      skip_statement(code, at, 0);
		if (next < 0)
			return false;
		if (next <= change->first) {
			span->above = at;
			continue;
		}
		if (span->first < 0)
			span->first = at;
		if (at >= change->end) {
			/* A label is no statement to match, but one that follows it is. */
			if (unit_is_label(code, token_unit(code, at)))
				span->below =
					is_context(code, next, skip_statement(code, next, 0)) ?
						skip_statement(code, next, 0) :
						-1;
			else
				span->below = is_context(code, at, next) ? next : -1;
			break;
		}
	}
	span->end = at;
	if (span->first < 0)
		span->first = at;
	/* No path leads on from a jump. */
	if (!is_context(code, span->above, span->first) ||
	    token_in(code, span->above, "return goto break continue "))
		span->above = -1;
	return change->end <= close &&
	       is_statement_list(change->code[NEW], span->first, span->end + change->growth);
}

/* New code may govern the statement below it, or give the one above an else. */
static bool cover_neighbours(const struct change *change, int open, struct span *span)
{
	struct change below = *change, above = *change;

	below.end++;
	above.first -= above.first > open + 1;
	return cover(change, open, span) || cover(&below, open, span) || cover(&above, open, span);
}

/* Tries the blocks around the change, the innermost first. */
static bool find_span(const struct change *change, struct span *span)
{
	const struct code *code = change->code[OLD];

	for (int i = change->first - 1; i >= change->open; i--)
		if (token_is(code, i, "{") && !token_in(code, i - 1, "= , ( ") &&
		    code_closing(code, i) >= change->end && cover_neighbours(change, i, span))
			return true;
	return false;
}

static void print_row(GString *out, char mark, const struct code *code, int first, int last)
{
	const struct row *row = &code->rows[code->tokens[first].row];
	int from = code->tokens[first].offset,
	    to = code->tokens[last].offset + strlen(code->tokens[last].text);

	g_string_append_c(out, mark);
	g_string_append_len(out, row->text, strspn(row->text, " \t"));
	g_string_append_len(out, code->text + from, to - from);
	g_string_append_c(out, '\n');
}

static void print(GString *out, char mark, const struct code *code, int first, int end)
{
	while (first < end) {
		int last = first, close;

		while (last + 1 < end && code->tokens[last + 1].row == code->tokens[first].row)
			last++;
		print_row(out, mark, code, first, last);
		first = last + 1;
		close = token_is(code, last, "{") ? code_closing(code, last) : end;
		if (mark == ' ' && close < end &&
		    code->tokens[close].unit - code->tokens[last].unit > ELIDE_FROM &&
		    !token_is(code, last - 1, "=") &&
		    !token_is(code, token_unit(code, last)->token, "switch")) {
			const struct row *row = &code->rows[code->tokens[first].row];

			g_string_append_printf(out, " %.*s... when any\n",
					       (int)strspn(row->text, " \t"), row->text);
			first = close;
		}
	}
}

static bool is_type_name(const struct code *code, int i)
{
	const char *name = token_text(code, i);

	if (token_in(code, i - 1, "struct union enum . -> ") ||
	    word_in(name, "size_t ssize_t ptrdiff_t "))
		return false;
	return word_in(name,
		       "u8 u16 u32 u64 s8 s16 s32 s64 __u8 __u16 __u32 __u64 __be16 __be32 __be64 __le16 __le32 __le64 bool ") ||
	       (g_str_has_suffix(name, "_t") && !token_is(code, i + 1, "(")) ||
	       (token_in(code, i - 1, "; { } const static ") && decl_starts(code, i) &&
		!token_is(code, i + 1, "(") && !g_str_has_prefix(name, "__"));
}

/* SmPL has to be told what is a type, a loop or a declaration. */
static void declare(GString *out, const struct code *code, int first, int end)
{
	for (int i = first; i < end; i++) {
		g_autofree char *line = NULL;
		const char *kind = NULL;

		if (!token_is_name(code, i))
			continue;
		if (is_type_name(code, i))
			kind = "typedef";
		else if (token_unit(code, i)->token == i &&
			 unit_is_control(code, token_unit(code, i)))
			kind = "iterator name";
		else if (token_unit(code, i)->token == i && token_is(code, i + 1, "(") &&
			 decl_starts(code, i))
			kind = "declarer name";
		else if (token_in(code, i, "__iomem __user __rcu __maybe_unused __init __exit "))
			kind = "attribute name";
		line = kind ? g_strdup_printf("%s %s;\n", kind, token_text(code, i)) : NULL;
		if (line && !strstr(out->str, line))
			g_string_append(out, line);
	}
}

static void open_item(GString *out, const struct item *item)
{
	const char *open = strchr(item->name, '(');

	if (item->kind == ITEM_TYPE)
		g_string_append_printf(out, "@@\n %s {\n \t...\n", item->name);
	else if (open)
		g_string_append_printf(
			out,
			"identifier handler =~ \"%.*s$\";\n@@\n handler(...)\n {\n \t... when any\n",
			(int)strlen(open) - 2, open + 1);
	else
		g_string_append_printf(out, "@@\n %s(...)\n {\n \t... when any\n", item->name);
}

static void close_item(GString *out, const struct item *item)
{
	g_string_append(out, item->kind == ITEM_TYPE ? " \t...\n };\n" : " \t... when any\n }\n");
}

/* With whole, the statements around the change are replaced too: spatch is surer of that. */
static char *write_rule(const struct change *change, struct span span, bool above, bool below,
			bool whole)
{
	const struct code *old = change->code[OLD], *new = change->code[NEW];
	int top = above ? span.above : span.first, bottom = below ? span.below : span.end;
	int first = whole ? span.first : change->first, end = whole ? span.end : change->end;
	GString *out = g_string_new(NULL);

	declare(out, old, top, bottom);
	declare(out, new, first, end + change->growth);
	open_item(out, change->item);
	print(out, ' ', old, top, first);
	print(out, '-', old, first, end);
	print(out, '+', new, first, end + change->growth);
	print(out, ' ', old, end, bottom);
	close_item(out, change->item);
	return g_string_free(out, FALSE);
}

static void add_rule(GPtrArray *rules, char *rule)
{
	if (g_ptr_array_find_with_equal_func(rules, rule, g_str_equal, NULL))
		g_free(rule);
	else
		g_ptr_array_add(rules, rule);
}

static void add_body_rules(GPtrArray *rules, const struct change *change, struct span span)
{
	for (int neighbours = 3; neighbours >= 0; neighbours--) {
		bool above = neighbours & 2, below = neighbours & 1;

		if ((above && span.above < 0) || (below && span.below < 0) ||
		    (!neighbours && span.first == span.end))
			continue;
		add_rule(rules, write_rule(change, span, above, below, false));
		add_rule(rules, write_rule(change, span, above, below, true));
	}
}

/* New functions above this one, or a new head for it. */
static char *write_head_rule(const struct change *change)
{
	const struct code *old = change->code[OLD], *new = change->code[NEW];
	bool same_head = !change->end;
	GString *out = g_string_new(NULL);

	declare(out, old, 0, change->open);
	declare(out, new, 0, change->open + change->growth);
	g_string_append(out, "@@\n");
	if (!same_head)
		print(out, '-', old, 0, change->open);
	print(out, '+', new, 0, (same_head ? 0 : change->open) + change->growth);
	if (same_head)
		print(out, ' ', old, 0, change->open);
	g_string_append(out, " {\n \t... when any\n }\n");
	return g_string_free(out, FALSE);
}

static void find_difference(struct change *change)
{
	const struct units *old = &change->code[OLD]->lines, *new = &change->code[NEW]->lines;
	int head = 0, tail = 0, common = MIN(old->len, new->len);

	while (tail < common &&
	       old->at[old->len - 1 - tail].key == new->at[new->len - 1 - tail].key)
		tail++;
	while (head + tail < common && old->at[head].key == new->at[head].key)
		head++;
	change->first = head < old->len ? old->at[head].token : change->code[OLD]->n_tokens;
	change->end = tail ? old->at[old->len - tail].token : change->code[OLD]->n_tokens;
	change->growth = change->code[NEW]->n_tokens - change->code[OLD]->n_tokens;
}

/* Lines such as "}" may repeat, so the difference can start too early: slide it to whole statements. */
static bool slide_to_span(struct change *change, struct span *span)
{
	const struct code *old = change->code[OLD], *new = change->code[NEW];
	struct change moved = *change;
	bool found = find_span(change, span);
	struct span other;

	while (moved.end < old->n_tokens &&
	       (moved.first == moved.end || moved.first == moved.end + moved.growth) &&
	       old->tokens[moved.first].text == new->tokens[moved.first].text) {
		moved.first++;
		moved.end++;
		if (token_unit(old, moved.first - 1) ==
			    token_unit(old, MIN(moved.first, old->n_tokens - 1)) ||
		    !find_span(&moved, &other))
			continue;
		if (!found || other.end - other.first < span->end - span->first) {
			*change = moved;
			*span = other;
			found = true;
		}
	}
	return found;
}

static bool has_unsayable(const struct code *code, int first, int end)
{
	for (int i = first; i < end; i++)
		if (code->tokens[i].cpp || token_in(code, i, "@ \\ ... "))
			return true;
	return false;
}

static bool is_balanced(const struct code *code)
{
	int depth = 0;

	for (int i = 0; i < code->n_tokens; i++)
		depth += token_is(code, i, "{") - token_is(code, i, "}");
	return !depth;
}

GPtrArray *smpl_infer(const struct code *before, const struct code *after)
{
	g_autoptr(GPtrArray) rules = g_ptr_array_new_with_free_func(g_free);
	struct change change = { .code = { before, after }, .item = before->items };
	struct span span;

	if (!is_balanced(after))
		return NULL;
	while (change.open < before->n_tokens && !token_is(before, change.open, "{"))
		change.open++;
	find_difference(&change);
	if (!before->n_items || !change.item->name ||
	    has_unsayable(before, change.first, change.end) ||
	    has_unsayable(after, change.first, change.end + change.growth))
		return g_steal_pointer(&rules);
	if (change.end <= change.open && change.item->kind == ITEM_FUNCTION)
		add_rule(rules, write_head_rule(&change));
	else if (slide_to_span(&change, &span))
		add_body_rules(rules, &change, span);
	return g_steal_pointer(&rules);
}

char *smpl_draft(const struct edit *edit)
{
	const struct code *old = edit->hunk->code[OLD], *new = edit->hunk->code[NEW];
	const struct item *item = edit->item[OLD];
	bool inside = item && item->name && item->kind != ITEM_OTHER;
	GString *out = g_string_new(NULL);
	int first[2], end[2], at, count = edit_units(edit, OLD, false, &at);

	edit_tokens(edit, OLD, &first[OLD], &end[OLD]);
	edit_tokens(edit, NEW, &first[NEW], &end[NEW]);
	declare(out, old, first[OLD], end[OLD]);
	declare(out, new, first[NEW], end[NEW]);
	if (inside)
		open_item(out, item);
	else
		g_string_append(out, "@@\n");
	if (!count && at)
		print(out, ' ', old, old->statements.at[at - 1].token,
		      unit_last(&old->statements.at[at - 1]) + 1);
	print(out, '-', old, first[OLD], end[OLD]);
	print(out, '+', new, first[NEW], end[NEW]);
	if (inside)
		close_item(out, item);
	return g_string_free(out, FALSE);
}
