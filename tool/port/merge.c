// SPDX-License-Identifier: GPL-2.0-only
/* Makes placed edits in the text, with upstream's layout and the tree's indentation. */
#include "port/plan.h"

static void end_row(GString *out)
{
	if (out->len && out->str[out->len - 1] != '\n')
		g_string_append_c(out, '\n');
}

static void append_rows(GString *out, const struct code *code, int first, int end)
{
	g_autofree char *rows = code_rows(code, first, end);

	if (*rows)
		end_row(out);
	g_string_append(out, rows);
}

static void append_new_side(GString *out, const struct edit *edit)
{
	const struct code *code = edit->hunk->code[NEW];
	int tabs = edit->place.shift % 8 ? 0 : edit->place.shift / 8;

	for (int r = edit->first[NEW]; r < edit->end[NEW]; r++) {
		g_autofree char *row = code_rows(code, r, r + 1);
		const char *text = row;

		end_row(out);
		for (int i = 0; i < tabs && *row == '\t'; i++)
			g_string_append_c(out, '\t');
		for (int i = 0; i > tabs && *text == '\t'; i--)
			text++;
		g_string_append(out, text);
	}
}

char *merge_rows(const struct code *file, int first, int end, struct edit *const *edits, int count)
{
	GString *out = g_string_new(NULL);

	for (int i = 0; i < count; i++) {
		append_rows(out, file, first, edits[i]->place.first);
		append_new_side(out, edits[i]);
		first = edits[i]->place.end;
	}
	append_rows(out, file, first, end);
	return g_string_free(out, FALSE);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
	const struct edit *x = *(struct edit *const *)a, *y = *(struct edit *const *)b;

	return strcmp(x->path, y->path)		       ?:
		       x->place.first - y->place.first ?:
							 x->place.end - y->place.end;
}

GPtrArray *plan_ready_edits(const struct plan *plan)
{
	GPtrArray *ready = g_ptr_array_new();

	for_each_edit(plan, edit)
		if (edit->state == STATE_OLD)
			g_ptr_array_add(ready, edit);
	g_ptr_array_sort(ready, compare_places);
	return ready;
}

static void rename_files(struct plan *plan, struct tree *fork)
{
	for (unsigned int i = 0; i < plan->patch->files->len; i++) {
		const struct patch_file *file = plan->patch->files->pdata[i];

		if (!file->old_path || !file->new_path || !strcmp(file->old_path, file->new_path) ||
		    !tree_read(fork, file->old_path))
			continue;
		tree_stage(fork, file->new_path, tree_read(fork, file->old_path));
		tree_stage(fork, file->old_path, NULL);
	}
}

void plan_merge(struct plan *plan, struct tree *fork, const GPtrArray *edits)
{
	struct edit *const *all = (struct edit *const *)edits->pdata;

	for (unsigned int first = 0, end = 0; first < edits->len; first = end) {
		const struct edit *edit = all[first];
		const struct code *file = tree_code(plan->tree, edit->path);
		g_autofree char *text = NULL;

		while (end < edits->len && all[end]->path == edit->path)
			end++;
		if (!file)
			text = g_strdup(edit->hunk->code[NEW]->text);
		else if (edit->hunk->file->new_path)
			text = merge_rows(file, 0, file->n_rows, all + first, end - first);
		tree_stage(fork, edit->path, text);
	}
	rename_files(plan, fork);
}
