// SPDX-License-Identifier: GPL-2.0-only
/* Finds what is new in the changed files, and what the change does to the rest of the driver. */
#include "check/check.h"

#include "c/driver.h"
#include "check/checks.h"

/* The items of one file that the other does not have word for word. */
static GPtrArray *items_only_in(const struct code *code, const struct code *other)
{
	g_autoptr(GHashTable) keys =
		g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
	GPtrArray *items = g_ptr_array_new();

	for (int i = 0; i < other->n_items; i++) {
		guint64 *key = g_new(guint64, 1);

		*key = item_key(other, &other->items[i]);
		g_hash_table_add(keys, key);
	}
	for (int i = 0; i < code->n_items; i++) {
		guint64 key = item_key(code, &code->items[i]);

		if (!g_hash_table_contains(keys, &key))
			g_ptr_array_add(items, &code->items[i]);
	}
	return items;
}

static bool item_has(const struct code *code, const struct item *item, guint64 key)
{
	for (int u = item ? item->unit : 0; item && u < item->end; u++)
		if (code->statements.at[u].key == key)
			return true;
	return false;
}

static unsigned int count_bodies(const struct view *view, const char *name)
{
	g_autoptr(GArray) found = view_definitions(view, name);
	unsigned int count = 0;

	for (unsigned int i = 0; i < found->len; i++) {
		const struct definition *definition = &g_array_index(found, struct definition, i);

		count += definition->item->kind != ITEM_PROTOTYPE &&
			 definition->item->kind != ITEM_OTHER &&
			 !unit_is_conditional(definition->code, definition->file->path,
					      definition->item->unit);
	}
	return count;
}

static void check_redefinition(const struct check *check, const char *name)
{
	unsigned int before = count_bodies(check->old_view, name);

	if (before && count_bodies(check->view, name) > before)
		check_fault(check, name, FAULT_MISFIT, "is defined in this tree already");
}

static void check_new_item(const struct check *check, const struct item *item,
			   const struct item *old)
{
	const struct code *code = check->new;
	g_autoptr(GArray) decls = decl_list(code, item);

	if (!old && item->name && !strchr(item->name, '('))
		check_redefinition(check, item->name);
	for (int u = item->unit; u < item->end; u++) {
		const struct unit *unit = &code->statements.at[u];

		if (item_has(check->old, old, unit->key))
			continue;
		if (decl_is_enumerator(code, unit->token))
			check_redefinition(check, token_text(code, unit->token));
		check_uses(check, unit, decls);
	}
	if (!item->name || item->kind != ITEM_FUNCTION)
		return;
	check_types(check, old, item);
	if (old && old->kind == ITEM_FUNCTION) {
		check_locals(check, old, item);
		check_flow(check, old, item);
	}
}

static bool is_global_use(const struct code *code, int token)
{
	g_autoptr(GArray) decls = decl_list(code, token_item(code, token));

	return !token_is_member(code, token) && !token_in(code, token - 1, "goto struct ") &&
	       !(code->tokens[token].cpp &&
		 token_is(code, token_unit(code, token)->token + 1, "include")) &&
	       !decl_find(decls, token_text(code, token), token);
}

enum loss {
	LOST_NAME,
	LOST_MEMBER,
	NEW_PARAMETERS
};

static bool is_hurt(const struct view *view, const struct code *code, int token, enum loss loss)
{
	const char *name = token_text(code, token);
	g_autoptr(GArray) found = NULL;

	if (loss == LOST_MEMBER)
		return !view_has_member(view, name) && !view_declares(view, name) &&
		       (token_is_member(code, token) || is_global_use(code, token));
	if (!is_global_use(code, token))
		return false;
	if (loss == NEW_PARAMETERS)
		return token_is(code, token + 1, "(") &&
		       token_item(code, token)->kind == ITEM_FUNCTION &&
		       token_unit(code, token)->indent && !check_arguments(view, code, token);
	found = view_definitions(view, name);
	return !found->len;
}

/* The tree may have users that upstream no longer had. */
static void check_users(const struct check *check, const char *name, enum loss loss, bool is_static,
			const char *const *headers)
{
	struct tree *fork = check->view->tree;
	g_autoptr(GPtrArray) files = driver_files(fork, check->path, true);

	for (unsigned int i = 0; i < files->len; i++) {
		const char *path = files->pdata[i], *text = tree_read(fork, path);
		g_autoptr(View) view = NULL;
		const struct code *code;

		if ((is_static && strcmp(path, check->path) != 0) ||
		    !text_find_word(text, text, name))
			continue;
		code = tree_code(fork, path);
		view = view_new(fork, path, headers);
		for (int t = 0; t < code->n_tokens; t++) {
			if (code->tokens[t].text != name || !is_hurt(view, code, t, loss))
				continue;
			check_fault(check, name, FAULT_MISFIT,
				    loss == NEW_PARAMETERS ?
					    "is still called the old way at %s:%d" :
					    "goes away, but is still used at %s:%d",
				    path, code->tokens[t].row + 1);
			return;
		}
	}
}

static void check_old_item(const struct check *check, const struct item *old,
			   const char *const *headers)
{
	const struct item *now = code_item(check->new, old->name);
	bool is_static = g_str_has_suffix(check->path, ".c") &&
			 (old->kind != ITEM_FUNCTION ||
			  token_is(check->old, item_first_token(check->old, old), "static"));
	g_autoptr(GArray) members = old->kind == ITEM_TYPE ? decl_list(check->old, old) : NULL;
	struct signature was, is;

	if (!now && old->name && !strpbrk(old->name, "( "))
		check_users(check, old->name, LOST_NAME, is_static, headers);
	if (now && decl_signature(check->old, old, &was) && decl_signature(check->new, now, &is) &&
	    was.parameters != is.parameters)
		check_users(check, old->name, NEW_PARAMETERS, is_static, headers);
	for (unsigned int i = 0; members && i < members->len; i++) {
		const char *name = g_array_index(members, struct decl, i).name;

		if (!code_uses(check->new, 0, check->new->n_tokens, name) &&
		    !g_str_has_prefix(name, "reserved"))
			check_users(check, name, LOST_MEMBER, is_static, headers);
	}
	for (int t = item_first_token(check->old, old);
	     members && t < item_end_token(check->old, old); t++)
		if (decl_is_enumerator(check->old, t) &&
		    !code_uses(check->new, 0, check->new->n_tokens, token_text(check->old, t)))
			check_users(check, token_text(check->old, t), LOST_NAME, is_static,
				    headers);
}

/* A Makefile may add another driver's folder to the search path. */
static bool is_included_elsewhere(const struct check *check, const char *name)
{
	g_autoptr(GPtrArray) files = driver_files(check->old_view->tree, check->path, false);
	g_autofree char *line = g_strdup_printf("#include \"%s\"", name);

	for (unsigned int i = 0; i < files->len; i++)
		if (strstr(tree_read(check->old_view->tree, files->pdata[i]), line))
			return true;
	return false;
}

static void check_include(const struct check *check, const struct item *item)
{
	const struct unit *unit = &check->new->statements.at[item->unit];
	const char *at =
		check->new->text + check->new->tokens[MIN(unit->token + 2, unit_last(unit))].offset;
	g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, ">\"\n"));

	if (token_is(check->new, unit->token + 1, "include") && !check->view->blind &&
	    !strstr(name, "..") && !g_str_has_prefix(name, "asm/") &&
	    !g_str_has_prefix(name, "generated/") && !view_includes(check->view, name) &&
	    !is_included_elsewhere(check, name))
		check_fault(check, intern(name), FAULT_MISFIT, "is no header of this tree");
}

static void check_file(struct check *check, const char *const *headers)
{
	g_autoptr(GPtrArray) added = items_only_in(check->new, check->old);
	g_autoptr(GPtrArray) removed = items_only_in(check->old, check->new);

	for (unsigned int i = 0; i < added->len; i++) {
		const struct item *item = added->pdata[i], *old = NULL;

		for (unsigned int r = 0; r < removed->len && !old; r++)
			if (((struct item *)removed->pdata[r])->name == item->name &&
			    ((struct item *)removed->pdata[r])->kind == item->kind)
				old = removed->pdata[r];
		if (item->kind == ITEM_DIRECTIVE)
			check_include(check, item);
		check_new_item(check, item, old);
	}
	for (unsigned int i = 0; i < removed->len; i++)
		check_old_item(check, removed->pdata[i], headers);
	check_leftovers(check);
}

static void fault_clear(gpointer fault)
{
	g_free(((struct fault *)fault)->why);
}

GArray *check_changes(struct views *before, struct tree *fork, GHashTable *seen, bool *blind)
{
	const char *const *headers = before->headers;
	struct tree *tree = before->tree;
	GArray *faults = g_array_new(FALSE, FALSE, sizeof(struct fault));
	g_autoptr(GPtrArray) paths = tree_staged(fork);
	g_autoptr(Code) empty = code_parse("", true, NULL);

	g_array_set_clear_func(faults, fault_clear);
	for (unsigned int i = 0; i < paths->len; i++) {
		const char *path = intern(paths->pdata[i]);
		const struct view *old_view = path_is_c(path) ? views_get(before, path) : NULL;
		g_autoptr(View) view = old_view ? view_new(fork, path, headers) : NULL;
		struct check check = { path,
				       old_view,
				       view,
				       tree_code(tree, path) ?: empty,
				       tree_code(fork, path) ?: empty,
				       faults,
				       seen };

		if (!view)
			continue;
		*blind |= view->blind || view->unseen->len;
		check_file(&check, headers);
	}
	return faults;
}
