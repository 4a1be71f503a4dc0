// SPDX-License-Identifier: GPL-2.0-only
/* What to show for an edit that has no place. */
#include "port/decl.h"
#include "port/plan.h"

#define SHOWN_MARGIN 3
#define SEARCHED_MAX 24

char *edit_describe(const struct edit *edit)
{
	const struct item *item = edit->item[OLD];
	const char *name = edit->scope ?: item ? item->name : NULL;
	g_autofree char *base =
		g_path_get_basename(edit->path ?: patch_file_path(edit->hunk->file));

	if (!name)
		return g_strdup_printf("Hunk %d, in %s,", edit->hunk->number, base);
	return g_strdup_printf("Hunk %d, in %s%s,", edit->hunk->number, name,
			       item && item->kind == ITEM_FUNCTION && !strchr(name, '(') ? "()" :
											   "");
}

static bool has_its_names(const char *text, const struct code *hunk, const struct unit *unit)
{
	int missing = 0, all = 0;

	for (int i = unit->token; i <= unit_last(unit); i++) {
		if (!token_is_telling(hunk, i))
			continue;
		missing += !strstr(text, hunk->tokens[i].text);
		all++;
	}
	return all > 1 && missing * 4 <= all;
}

/* What the fixed code has too is no variant of the faulty code. */
static bool is_on_new_side(const struct plan *plan, const struct unit *unit)
{
	for (unsigned int i = 0; i < plan->hunks->len; i++) {
		const struct units *units =
			&((struct hunk *)plan->hunks->pdata[i])->code[NEW]->statements;

		for (int u = 0; u < units->len; u++)
			if (units->at[u].key == unit->key)
				return true;
	}
	return false;
}

static void search_file(struct plan *plan, const struct edit *edit, const char *path,
			const struct unit *unit, struct likeness *best)
{
	const struct code *hunk = edit->hunk->code[OLD], *file = tree_code(plan->tree, path);

	for (int u = 0; u < file->statements.len; u++) {
		const struct unit *there = &file->statements.at[u];
		int percent;

		if (edit->path && !scope_has(edit, NEW, &file->items[there->item]))
			continue;
		percent = unit_likeness(hunk, unit, file, there);
		if (percent > best->percent && (percent == 100 || !is_on_new_side(plan, there)))
			*best = (struct likeness){ intern(path),
						   there->first - unit->first + edit->first[OLD],
						   percent };
	}
}

static struct likeness nearest_to(struct plan *plan, const struct edit *edit,
				  const struct unit *unit)
{
	const struct code *hunk = edit->hunk->code[OLD];
	g_autoptr(GPtrArray) files = NULL;
	struct likeness best = { 0 };

	if (edit->path && tree_read(plan->tree, edit->path))
		search_file(plan, edit, edit->path, unit, &best);
	if (!edit->path && hunk->is_c)
		files = driver_files(plan->tree, patch_file_path(edit->hunk->file), true);
	for (unsigned int i = 0; files && i < files->len && best.percent < 100; i++)
		if (has_its_names(tree_read(plan->tree, files->pdata[i]), hunk, unit))
			search_file(plan, edit, files->pdata[i], unit, &best);
	return best;
}

/* Plain declarations recur everywhere. */
static bool is_distinctive(const struct edit *edit, const struct unit *unit)
{
	const struct code *hunk = edit->hunk->code[OLD];

	return unit->telling &&
	       (!edit->item[OLD] || edit->item[OLD]->kind != ITEM_FUNCTION ||
		!unit_is_declaration(hunk, unit) || token_is(hunk, unit_last(unit) - 1, ")"));
}

struct likeness plan_nearest(struct plan *plan, const struct edit *edit, bool context_too)
{
	const struct code *hunk = edit->hunk->code[OLD];
	int first = 0,
	    count = context_too ? hunk->statements.len : edit_units(edit, OLD, false, &first);
	struct likeness best = { 0 };
	int searched = 0;

	/* Conditions recur too, so they count only if there is nothing else. */
	for (int conditions = 0; conditions < 2 && !searched; conditions++) {
		for (int u = first; u < first + count && searched < SEARCHED_MAX; u++) {
			const struct unit *unit = &hunk->statements.at[u];
			struct likeness near;

			if (!is_distinctive(edit, unit) ||
			    unit_is_control(hunk, unit) != conditions)
				continue;
			near = nearest_to(plan, edit, unit);
			best = near.percent > best.percent ? near : best;
			searched++;
		}
	}
	return best;
}

bool plan_has_context(struct plan *plan, const struct edit *edit)
{
	const struct units *units = &edit->hunk->code[OLD]->statements;
	int balance = 0;

	for (int u = 0; u < MIN(units->len, SEARCHED_MAX); u++)
		if (is_distinctive(edit, &units->at[u]))
			balance += nearest_to(plan, edit, &units->at[u]).percent == 100 ? 1 : -1;
	return balance > 0;
}

static struct likeness find_candidate(struct plan *plan, const struct edit *edit)
{
	struct likeness near = { edit->path, edit->place.first, 100 };
	const struct code *file = edit->path ? tree_code(plan->tree, edit->path) : NULL;
	const struct item *item = file ? code_item(file, edit->scope) : NULL;

	if (edit->place.status && file)
		return near;
	near = plan_nearest(plan, edit, false);
	if (near.percent < 50)
		near = plan_nearest(plan, edit, true);
	if (near.percent < 50 && item)
		near = (struct likeness){ edit->path,
					  file->statements.at[item->unit].first + edit->first[OLD],
					  1 };
	return near;
}

void plan_reject(struct plan *plan, const struct edit *edit)
{
	g_autofree char *where = edit_describe(edit);
	GString *hunk = g_string_new(NULL);
	struct port_reject *reject = g_new0(struct port_reject, 1);
	struct likeness near = find_candidate(plan, edit);

	patch_hunk_format(edit->hunk->source, hunk);
	reject->path = g_strdup(patch_file_path(edit->hunk->file));
	reject->why = g_strdup_printf("%s has no place: %s.", where, edit->why);
	reject->hunk = g_string_free(hunk, FALSE);
	if (near.path) {
		int first = MAX(0, near.row - MAX(edit->first[OLD], SHOWN_MARGIN));

		reject->near_path = g_strdup(near.path);
		reject->near_line = first + 1;
		reject->near_text =
			code_rows(tree_code(plan->tree, near.path), first,
				  first + MAX(edit->hunk->code[OLD]->n_rows, 2 * SHOWN_MARGIN + 1));
	}
	g_ptr_array_add(plan->result->rejects, reject);
}
