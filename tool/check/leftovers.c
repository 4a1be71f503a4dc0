// SPDX-License-Identifier: GPL-2.0-only
/* What a merge leaves behind where the tree lacks the code that upstream had around the fix. */
#include "check/checks.h"

struct conditionals {
	int empty, depth;
};

static struct conditionals count_conditionals(const struct code *code)
{
	struct conditionals count = { 0, 0 };

	for (int u = 0; u < code->statements.len; u++) {
		const struct unit *unit = &code->statements.at[u];

		if (!unit_is_condition(code, unit))
			continue;
		count.depth += token_in(code, unit->token + 1, "if ifdef ifndef ") -
			       token_is(code, unit->token + 1, "endif");
		count.empty += u && token_is(code, unit->token + 1, "endif") &&
			       unit_is_condition(code, unit - 1) &&
			       token_in(code, unit[-1].token + 1, "if ifdef ifndef ") &&
			       !token_is(code, unit[-1].token + 2, "0");
	}
	return count;
}

/* A macro may paste its name together, so only a function that had a caller, or is new, counts. */
static bool is_uncalled(const struct code *code, const struct item *item)
{
	int first = item_first_token(code, item);

	if (item->kind != ITEM_FUNCTION || !item->name || strchr(item->name, '(') ||
	    !token_is(code, first, "static"))
		return false;
	for (int i = first; code->tokens[i].text != item->name; i++)
		if (token_in(code, i, "inline __always_inline __maybe_unused __used "))
			return false;
	for (int i = 0; i < code->n_tokens; i++)
		if (code->tokens[i].text == item->name && token_item(code, i)->name != item->name)
			return false;
	return true;
}

static bool is_pasted(const struct code *code, const char *name)
{
	for (int i = 0; i < code->n_tokens; i++)
		if (token_is_name(code, i) && token_in(code, i - 1, "( , ") &&
		    token_item(code, i)->kind == ITEM_OTHER && strlen(token_text(code, i)) > 2 &&
		    strstr(name, token_text(code, i)))
			return true;
	return false;
}

static bool uses_differ(const struct check *check, GHashTable *balance, const char *name)
{
	return !code_item(check->old, name) || g_hash_table_lookup(balance, name);
}

void check_leftovers(const struct check *check)
{
	struct conditionals before = count_conditionals(check->old),
			    after = count_conditionals(check->new);
	g_autoptr(GHashTable) balance = g_hash_table_new(NULL, NULL);

	if (after.empty > before.empty)
		check_fault(check, intern("#ifdef"), FAULT_FLOW,
			    "would have nothing inside it in %s", check->path);
	if (after.depth != before.depth && check->new->n_tokens)
		check_fault(check, intern("#ifdef"), FAULT_MISFIT,
			    "and #endif would not pair up in %s", check->path);
	for (int side = 0; side < 2; side++) {
		const struct code *code = side ? check->new : check->old;

		for (int i = 0; i < code->n_tokens; i++)
			if (code->tokens[i].kind == TOKEN_NAME)
				g_hash_table_insert(
					balance, (char *)code->tokens[i].text,
					GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(
								balance, code->tokens[i].text)) +
							(side ? 1 : -1)));
	}
	for (int i = 0; g_str_has_suffix(check->path, ".c") && i < check->new->n_items; i++) {
		const struct item *item = &check->new->items[i], *old;

		if (item->kind != ITEM_FUNCTION || !uses_differ(check, balance, item->name) ||
		    !is_uncalled(check->new, item))
			continue;
		old = code_item(check->old, item->name);
		if (!(old && is_uncalled(check->old, old)) && !is_pasted(check->new, item->name))
			check_fault(check, item->name, FAULT_FLOW, "would have no caller");
	}
}
