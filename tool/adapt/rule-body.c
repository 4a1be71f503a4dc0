// SPDX-License-Identifier: GPL-2.0-only
/* Rules for a change to whole statements of a function or structure. */
#include "adapt/smpl.h"
#include "c/decl.h"

#define NESTING_MAX 64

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

/* The locals that the rule looks for may have other names in the next tree. */
static void declare_locals(GString *out, const struct change *change, int first, int end)
{
	g_autoptr(GArray) locals = decl_list(change->code[OLD], change->item);

	for (unsigned int i = 0; i < locals->len; i++) {
		const char *name = g_array_index(locals, struct decl, i).name;
		g_autofree char *line = g_strdup_printf("identifier %s;\n", name);
		bool is_member = false;

		for (enum side side = OLD; side <= NEW; side++)
			for (int t = first; t < end + (side == NEW ? change->growth : 0); t++)
				is_member |= token_text(change->code[side], t) == name &&
					     token_is_member(change->code[side], t);
		if (!is_member && code_uses(change->code[OLD], first, end, name) &&
		    !strstr(out->str, line))
			g_string_append(out, line);
	}
}

enum style {
	STYLE_GENERAL, /* with metavariables for the locals */
	STYLE_LITERAL,
	STYLE_WHOLE, /* the statements around the change are replaced too: spatch is surer of that */
};

static char *write_rule(const struct change *change, struct span span, bool above, bool below,
			enum style style)
{
	const struct code *old = change->code[OLD], *new = change->code[NEW];
	int top = above ? span.above : span.first, bottom = below ? span.below : span.end;
	bool whole = style == STYLE_WHOLE;
	int first = whole ? span.first : change->first, end = whole ? span.end : change->end;
	GString *out = g_string_new(NULL);

	if (style == STYLE_GENERAL && change->item->kind == ITEM_FUNCTION)
		declare_locals(out, change, top, bottom);
	smpl_declare(out, old, top, bottom);
	smpl_declare(out, new, first, end + change->growth);
	smpl_open(out, change->item->name, change->item->kind);
	smpl_print(out, ' ', old, top, first);
	smpl_print(out, '-', old, first, end);
	smpl_print(out, '+', new, first, end + change->growth);
	smpl_print(out, ' ', old, end, bottom);
	smpl_close(out, change->item->kind);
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
		for (enum style style = !!rules->len; style <= STYLE_WHOLE; style++)
			add_rule(rules, write_rule(change, span, above, below, style));
	}
}

static char *write_head_rule(const struct change *change)
{
	const struct code *old = change->code[OLD], *new = change->code[NEW];
	GString *out = g_string_new(NULL);

	smpl_declare(out, old, 0, change->open);
	smpl_declare(out, new, 0, change->open + change->growth);
	g_string_append(out, "@@\n");
	smpl_print(out, '-', old, 0, change->open);
	smpl_print(out, '+', new, 0, change->open + change->growth);
	g_string_append(out, " {\n \t... when any\n }\n");
	return g_string_free(out, FALSE);
}

static void find_difference(struct change *change)
{
	const struct units *old = &change->code[OLD]->statements,
			   *new = &change->code[NEW]->statements;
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

GPtrArray *smpl_body_rules(const struct code *before, const struct code *after)
{
	g_autoptr(GPtrArray) rules = g_ptr_array_new_with_free_func(g_free);
	struct change change = { .code = { before, after }, .item = before->items };
	struct span span;

	if (!is_balanced(after))
		return g_steal_pointer(&rules);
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
