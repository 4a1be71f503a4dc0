// SPDX-License-Identifier: GPL-2.0-only
/* Which file and which function of the tree an edit belongs to. */
#include "port/plan.h"

GPtrArray *scope_words(const char *path, const char *name)
{
	GPtrArray *words = g_ptr_array_new();
	g_auto(GStrv) all = g_strsplit(name, "_", -1);

	for (char **word = all; *word; word++)
		if (**word &&
		    (words->len || !(driver_owns_word(path, *word) || word_in(*word, "do core "))))
			g_ptr_array_add(words, (char *)intern(*word));
	return words;
}

bool scope_names_agree(const char *path, const char *a, const char *b)
{
	g_autoptr(GPtrArray) ours = scope_words(path, a);
	g_autoptr(GPtrArray) theirs = scope_words(path, b);

	return ours->len > 1 && ours->len == theirs->len &&
	       !memcmp(ours->pdata, theirs->pdata, ours->len * sizeof(*ours->pdata));
}

static bool ends_alike(const char *a, const char *b)
{
	const char *tail = strrchr(a, '_');

	return tail && g_str_has_suffix(b, tail);
}

bool scope_has(const struct edit *edit, enum side side, const struct item *item)
{
	if (!edit->scope || (item && item->name == edit->scope))
		return true;
	return side == NEW && item && item->name &&
	       (item->name == edit->new_scope ||
		(ends_alike(item->name, edit->scope) &&
		 scope_names_agree(edit->path, item->name, edit->scope)));
}

static bool has_item(const struct code *code, const char *name, enum item_kind kind)
{
	const struct item *item = code ? code_item(code, name) : NULL;

	return item && (item->kind != ITEM_PROTOTYPE || kind != ITEM_FUNCTION);
}

/* The one file of the driver that defines the name. Static functions of other modules are not it. */
static const char *find_home(struct plan *plan, const char *path, const char *name,
			     enum item_kind kind)
{
	g_autoptr(GPtrArray) files = driver_files(plan->tree, path, g_str_has_suffix(path, ".h"));
	g_autofree char *word = g_strndup(name, strcspn(name, "("));
	const char *home = NULL;

	for (unsigned int i = 0; i < files->len; i++) {
		const char *text = tree_read(plan->tree, files->pdata[i]);

		if (!text_find_word(text, text, word) ||
		    !has_item(tree_code(plan->tree, files->pdata[i]), name, kind))
			continue;
		if (home)
			return NULL;
		home = intern(files->pdata[i]);
	}
	return home;
}

static bool patch_mentions(const struct plan *plan, const char *name)
{
	for (unsigned int i = 0; i < plan->hunks->len; i++) {
		const struct hunk *hunk = plan->hunks->pdata[i];
		const struct code *code = hunk->code[OLD];

		if (code_uses(code, 0, code->n_tokens, name) ||
		    text_find_word(hunk->source->heading, hunk->source->heading, name))
			return true;
	}
	return false;
}

/*
 * The function of the file that has the same name but for a prefix. Any other name may be a
 * sibling's, with the same lines and no fault, unless the reference shows it to be gone.
 */
static const char *find_alias(struct plan *plan, const char *path, const char *name)
{
	const struct code *file = tree_code(plan->tree, path);
	const char *alias = NULL;

	for (int i = 0; file && i < file->n_items; i++) {
		const struct item *item = &file->items[i];

		if (item->kind != ITEM_FUNCTION || !item->name || item->name == alias ||
		    !scope_names_agree(path, item->name, name) || patch_mentions(plan, item->name))
			continue;
		if (alias)
			return NULL;
		alias = item->name;
	}
	return alias;
}

static const char *find_by_reference(struct plan *plan, struct edit *edit, const char *path)
{
	const struct code *newer =
		plan->options->reference ? tree_code(plan->options->reference, path) : NULL;
	const struct code *file = tree_code(plan->tree, path);
	struct edit anywhere = *edit;
	struct place place;
	int item;

	if (!file || !newer || !code_item(newer, edit->new_scope))
		return NULL;
	anywhere.path = path;
	anywhere.scope = NULL;
	place = edit_locate(plan, &anywhere, OLD, 0, file->n_rows);
	if (place.status != PLACE_FOUND || !place.perfect || place.first == file->n_rows)
		return NULL;
	item = file->rows[place.first].item;
	return item < 0 || code_item(newer, file->items[item].name) ? NULL : file->items[item].name;
}

static void find_named_scope(struct plan *plan, struct edit *edit, const char *path)
{
	const struct item *item = edit->item[OLD];
	const struct code *file = tree_code(plan->tree, path);
	/* A heading does not tell a function from its prototype. */
	enum item_kind kind = g_str_has_suffix(path, ".h") ? ITEM_OTHER : item->kind;
	const char *alias;

	edit->scope = item->name;
	edit->path = path;
	if (has_item(file, item->name, kind) || has_item(file, edit->new_scope, kind))
		return;
	edit->path = find_home(plan, path, item->name, kind);
	if (edit->path || item->kind != ITEM_FUNCTION)
		return;
	alias = find_alias(plan, path, item->name) ?: find_by_reference(plan, edit, path);
	if (alias) {
		edit->path = path;
		edit->scope = alias;
		edit->strained = true;
	}
}

static bool stands_in(struct plan *plan, struct edit *edit, const char *path)
{
	struct edit there = *edit;
	int rows = tree_code(plan->tree, path)->n_rows;

	there.path = path;
	return edit_locate(plan, &there, OLD, 0, rows).status == PLACE_FOUND ||
	       edit_locate(plan, &there, NEW, 0, rows).status == PLACE_FOUND;
}

/* An edit outside any function follows the others of its file, or a file of much the same name. */
static const char *follow_file(struct plan *plan, struct edit *edit, const char *path)
{
	g_autofree char *base = g_path_get_basename(path);
	g_autoptr(GPtrArray) files = NULL;
	bool exists = tree_read(plan->tree, path);
	const char *found = NULL;

	for_each_edit(plan, other)
		if (other->hunk->file == edit->hunk->file && other->scope && other->path &&
		    other->path != path)
			found = other->path;
	if (found && (!exists || (!stands_in(plan, edit, path) && stands_in(plan, edit, found))))
		return found;
	if (exists || !path_is_c(path))
		return exists ? path : NULL;
	files = driver_files(plan->tree, path, g_str_has_suffix(path, ".h"));
	for (unsigned int i = 0; i < files->len; i++) {
		const char *file = intern(files->pdata[i]);

		if (!g_str_has_suffix(file, base) || !stands_in(plan, edit, file))
			continue;
		if (found)
			return NULL;
		found = file;
	}
	return found;
}

/* A file that the patch renames may have its new name already. */
static const char *own_path(struct plan *plan, const struct patch_file *file)
{
	bool renamed = file->new_path && !tree_read(plan->tree, patch_file_path(file)) &&
		       tree_read(plan->tree, file->new_path);

	return intern(renamed ? file->new_path : patch_file_path(file));
}

void plan_find_scopes(struct plan *plan)
{
	for_each_edit(plan, edit) {
		const char *path = own_path(plan, edit->hunk->file);

		if (!edit->hunk->file->old_path || !edit->hunk->file->new_path)
			edit->path = path;
		else if (edit->item[OLD] && edit->item[OLD]->name)
			find_named_scope(plan, edit, path);
		/* A heading names the function above a macro or a comment, which is not inside it. */
		if (!edit->path && !edit_has_statements(edit))
			edit->scope = NULL;
	}
	for_each_edit(plan, edit)
		if (!edit->path && !edit->scope)
			edit->path = follow_file(plan, edit, own_path(plan, edit->hunk->file));
}
