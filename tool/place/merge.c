// SPDX-License-Identifier: GPL-2.0-only
#include "place/merge.h"

#include "c/likeness.h"
#include "place/align.h"

/* Whether a second definition has the code that the edit is about. */
static bool twin_has_code(const struct region *region, const struct edit *edit)
{
	int found = 0, all = 0;

	for_each_changed(region, edit, OLD, old)
		if (old->unit.telling && old->unit.indent && old->likeness >= 70)
			return true;
	for_each_piece(region, OLD, piece) {
		all += piece->unit.telling && piece->unit.indent && piece->shown;
		found += piece->unit.telling && piece->unit.indent && piece->shown &&
			 piece->likeness >= 70;
	}
	return found && 2 * found >= all;
}

static void judge_edit(const struct cut *cut, const struct region *region, struct edit *edit)
{
	g_clear_pointer(&edit->splices, g_array_unref);
	edit->state = EDIT_UNPLACED;
	edit->why = NULL;
	if (region->is_twin && !twin_has_code(region, edit)) {
		edit->state = EDIT_LEFT_OUT;
		edit->why = "the other definition has no such code";
	} else if (edit_is_present(cut, region, edit)) {
		edit->state = EDIT_PRESENT;
	} else if (!region->code) {
		edit->why = "its code is not in the tree";
	} else {
		edit->why = edit_splice(cut, region, edit);
		edit->state = edit->why ? EDIT_UNPLACED : EDIT_PLACED;
	}
}

/* Whether a placed edit brings in what this one, which only removes, finds gone. */
static bool moves_what_is_not_there(const struct cut *cut, const struct region *own,
				    const struct edit *gone)
{
	for_each_changed(own, gone, OLD, old) {
		for_each_region(cut, region) {
			for_each_edit(region, edit)
				if (edit->state == EDIT_PLACED && old->unit.tokens &&
				    old->unit.telling &&
				    !unit_is_directive(old->code, &old->unit) &&
				    region->item == own->item &&
				    edit_has_key(region, edit, NEW, old->unit.key))
					return true;
		}
	}
	return false;
}

void merge_judge(struct cut *cut)
{
	for_each_region(cut, region)
		for_each_edit(region, edit)
			judge_edit(cut, region, edit);
	for_each_region(cut, region) {
		for_each_edit(region, edit) {
			if (edit->state == EDIT_PRESENT && edit->first[NEW] == edit->end[NEW] &&
			    moves_what_is_not_there(cut, region, edit)) {
				edit->state = EDIT_UNPLACED;
				edit->why = "the code that it moves is not there";
				edit->has_left = true;
			}
		}
	}
}

struct ordered {
	const struct splice *splice;
	struct edit *edit;
	int order;
};

static int by_row(gconstpointer a, gconstpointer b)
{
	const struct ordered *one = a, *other = b;

	return one->splice->first - other->splice->first ?: one->order - other->order;
}

static bool only_blank(const struct code *code, int first, int end)
{
	while (first < end)
		if (code->rows[first++].key)
			return false;
	return true;
}

static void append_rows(GString *text, const struct code *code, int first, int end)
{
	g_autofree char *rows = code_rows(code, first, end);

	if (*rows && text->len && text->str[text->len - 1] != '\n')
		g_string_append_c(text, '\n');
	g_string_append(text, rows);
}

static char *render(const struct code *code, GArray *splices)
{
	GString *text = g_string_new(NULL);
	int row = 0;

	g_array_sort(splices, by_row);
	for (unsigned int i = 0; i < splices->len; i++) {
		const struct ordered *next = &g_array_index(splices, struct ordered, i);
		const char *added = next->splice->text;

		if (!only_blank(code, next->splice->first, MIN(row, next->splice->end))) {
			next->edit->state = EDIT_UNPLACED;
			next->edit->why = "another hunk goes to the same lines";
			continue;
		}
		append_rows(text, code, row, next->splice->first);
		/* Two splices have both taken the blank lines between them. */
		if (next->edit->way != BY_LINES && i && next->splice->first <= row &&
		    g_str_has_suffix(text->str, "\n\n"))
			added += strspn(added, "\n");
		g_string_append(text, added);
		row = MAX(row, next->splice->end);
	}
	append_rows(text, code, row, code->n_rows);
	return g_string_free(text, FALSE);
}

static void stage_file(struct cut *cut, struct tree *fork, const struct region *first)
{
	g_autoptr(GArray) splices = g_array_new(FALSE, FALSE, sizeof(struct ordered));
	g_autofree char *text = NULL;

	for_each_region(cut, region) {
		for_each_edit(region, edit) {
			for (unsigned int i = 0;
			     region->path == first->path && edit->state == EDIT_PLACED &&
			     i < edit->splices->len;
			     i++) {
				struct ordered next = { &g_array_index(edit->splices, struct splice,
								       i),
							edit, splices->len };

				g_array_append_val(splices, next);
			}
		}
	}
	text = render(first->code, splices);
	if (splices->len)
		tree_stage(fork, first->path, text);
}

void merge_stage(struct cut *cut, struct tree *fork)
{
	g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);

	for_each_region(cut, region)
		if (region->path && g_hash_table_add(done, (char *)region->path))
			stage_file(cut, fork, region);
}
