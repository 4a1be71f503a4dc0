// SPDX-License-Identifier: GPL-2.0-only
/* Rules that add, remove or replace whole definitions and directives, or entries of a list. */
#include "adapt/smpl.h"

struct items {
	const struct code *code[2];
	int first, end[2]; /* those that differ */
};

static int find_brace(const struct code *code, const struct item *item)
{
	int i = item_first_token(code, item), end = item_end_token(code, item);

	while (i < end && (code->tokens[i].cpp || !token_is(code, i, "{")))
		i++;
	return i < end ? i : -1;
}

/* An item to look for. With briefly, its body is left to dots. */
static void print_item(GString *out, char mark, const struct code *code, const struct item *item,
		       bool briefly)
{
	int first = item_first_token(code, item), end = item_end_token(code, item),
	    open = find_brace(code, item);

	if (briefly && open >= 0) {
		smpl_print(out, mark, code, first, open + 1);
		g_string_append_printf(out, "%c\t...%s\n", mark,
				       item->kind == ITEM_FUNCTION ? " when any" : "");
		smpl_print(out, mark, code, MIN(code_closing(code, open), end), end);
	} else {
		smpl_print(out, mark, code, first, end);
	}
}

static GString *start_rule(const struct items *items)
{
	GString *out = g_string_new(NULL);

	smpl_declare(out, items->code[OLD], 0, items->code[OLD]->n_tokens);
	smpl_declare(out, items->code[NEW], 0, items->code[NEW]->n_tokens);
	return g_string_append(out, "@@\n");
}

static void print_added(GString *out, const struct items *items)
{
	const struct code *code = items->code[NEW];

	for (int i = items->first; i < items->end[NEW]; i++) {
		print_item(out, '+', code, &code->items[i], false);
		if (code->items[i].kind == ITEM_FUNCTION && items->first == items->end[OLD])
			g_string_append(out, "+\n");
	}
}

/* anchor is an item of the old text that stays, or -1. */
static char *write_rule(const struct items *items, int anchor, bool briefly)
{
	const struct code *old = items->code[OLD];
	GString *out = start_rule(items);

	if (anchor >= 0 && anchor < items->first)
		print_item(out, ' ', old, &old->items[anchor], briefly);
	for (int i = items->first; i < items->end[OLD]; i++)
		print_item(out, '-', old, &old->items[i], briefly);
	print_added(out, items);
	if (anchor >= items->first)
		print_item(out, ' ', old, &old->items[anchor], briefly);
	return g_string_free(out, FALSE);
}

/* An enum or a table with entries more or less, beside the entry above or below them. */
static char *write_list_rule(const struct items *items, bool above)
{
	const struct code *old = items->code[OLD], *new = items->code[NEW];
	const struct item *was = &old->items[items->first], *is = &new->items[items->first];
	int head = 1, tail = 1, common = MIN(was->end - was->unit, is->end - is->unit);
	const struct unit *olds = old->statements.at + was->unit,
			  *news = new->statements.at + is->unit;
	const struct unit *old_end = old->statements.at + was->end,
			  *new_end = new->statements.at + is->end;
	GString *out = start_rule(items);

	while (head + tail < common && olds[head].key == news[head].key)
		head++;
	while (head + tail < common && old_end[-tail - 1].key == new_end[-tail - 1].key)
		tail++;
	smpl_print(out, ' ', old, olds->token, olds[1].token);
	g_string_append(out, head > 1 ? " \t...,\n" : "");
	if (above && head > 1)
		smpl_print(out, ' ', old, olds[head - 1].token, olds[head].token);
	smpl_print(out, '-', old, olds[head].token, old_end[-tail].token);
	smpl_print(out, '+', new, news[head].token, new_end[-tail].token);
	if (!above && tail > 1)
		smpl_print(out, ' ', old, old_end[-tail].token, old_end[-tail + 1].token);
	g_string_append(out, tail > 1 + !above ? " \t...\n" : "");
	smpl_print(out, ' ', old, old_end[-1].token, unit_last(&old_end[-1]) + 1);
	return g_string_free(out, FALSE);
}

static bool is_list(const struct code *code, const struct item *item)
{
	return item->kind != ITEM_FUNCTION && item->end - item->unit > 2 &&
	       find_brace(code, item) >= 0;
}

GPtrArray *smpl_item_rules(const struct code *before, const struct code *after)
{
	GPtrArray *rules = g_ptr_array_new_with_free_func(g_free);
	struct items items = { { before, after }, 0, { before->n_items, after->n_items } };

	while (items.first < MIN(items.end[OLD], items.end[NEW]) &&
	       item_key(before, &before->items[items.first]) ==
		       item_key(after, &after->items[items.first]))
		items.first++;
	while (items.first < MIN(items.end[OLD], items.end[NEW]) &&
	       item_key(before, &before->items[items.end[OLD] - 1]) ==
		       item_key(after, &after->items[items.end[NEW] - 1])) {
		items.end[OLD]--;
		items.end[NEW]--;
	}
	if (items.first == items.end[OLD]) {
		for (int briefly = 1; briefly >= 0; briefly--) {
			if (items.first < before->n_items)
				g_ptr_array_add(rules, write_rule(&items, items.first, briefly));
			if (items.first)
				g_ptr_array_add(rules,
						write_rule(&items, items.first - 1, briefly));
		}
		return rules;
	}
	if (items.end[OLD] == items.first + 1 && items.end[NEW] == items.first + 1 &&
	    is_list(before, &before->items[items.first]) &&
	    is_list(after, &after->items[items.first])) {
		g_ptr_array_add(rules, write_list_rule(&items, true));
		g_ptr_array_add(rules, write_list_rule(&items, false));
	}
	g_ptr_array_add(rules, write_rule(&items, -1, false));
	g_ptr_array_add(rules, write_rule(&items, -1, true));
	return rules;
}
