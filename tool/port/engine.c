// SPDX-License-Identifier: GPL-2.0-only
/* The steps of one port, in order. */
#include "port/check.h"
#include "port/cocci.h"
#include "port/plan.h"
#include "port/result.h"

/* A hunk is held against every statement of its function, so sizes need a bound. */
#define PORT_MAX_HUNKS 500
#define PORT_MAX_EDITS 1000
#define PORT_MAX_LINES 20000
/* Each round can uncover more: a local's new name, then that it is a pointer. */
#define RESPELL_ROUNDS 3

struct view *plan_view(struct plan *plan, const char *path)
{
	struct view *view = g_hash_table_lookup(plan->views, intern(path));

	if (!view) {
		view = view_new(plan->tree, path, plan->options->headers);
		g_hash_table_insert(plan->views, (char *)view->path, view);
	}
	return view;
}

static void plan_clear(struct plan *plan)
{
	g_clear_pointer(&plan->edits, g_ptr_array_unref);
	g_clear_pointer(&plan->hunks, g_ptr_array_unref);
	g_hash_table_unref(plan->views);
	g_hash_table_unref(plan->guesses);
	patch_free(plan->patch);
}

static void split(struct plan *plan)
{
	plan->adapted = plan->edits;
	g_clear_pointer(&plan->edits, g_ptr_array_unref);
	g_clear_pointer(&plan->hunks, g_ptr_array_unref);
	edits_split(plan->patch, &plan->hunks, &plan->edits);
}

static bool check_paths(struct tree *tree, const struct patch *patch, GError **err)
{
	for (unsigned int i = 0; i < patch->files->len; i++) {
		const struct patch_file *file = patch->files->pdata[i];

		if ((file->old_path && !tree_check_path(tree, file->old_path, err)) ||
		    (file->new_path && !tree_check_path(tree, file->new_path, err)))
			return false;
	}
	return true;
}

static const char *file_obstacle(struct tree *tree, const struct patch_file *file)
{
	bool renames =
		file->old_path && file->new_path && strcmp(file->old_path, file->new_path) != 0;

	if (file->new_mode && file->new_mode != (file->old_mode ?: 0100644) &&
	    (file->old_mode || !file->old_path))
		return "gets a new mode, and modes are not ported";
	if (renames && !tree_read(tree, file->old_path) == !tree_read(tree, file->new_path))
		return "is renamed, and the tree has both names or neither";
	if (!renames && !file->hunks->len)
		return "has no hunk";
	return NULL;
}

static bool is_portable(struct plan *plan)
{
	unsigned int hunks = 0, lines = 0;

	for (unsigned int f = 0; f < plan->patch->files->len; f++) {
		const struct patch_file *file = plan->patch->files->pdata[f];
		const char *obstacle = file_obstacle(plan->tree, file);

		if (obstacle) {
			port_result_conclude(plan->result, VERDICT_REFUSED, "%s %s. Use git am.",
					     patch_file_path(file), obstacle);
			return false;
		}
		hunks += file->hunks->len;
		for (unsigned int h = 0; h < file->hunks->len; h++)
			lines += ((struct patch_hunk *)file->hunks->pdata[h])->lines->len;
	}
	if (hunks <= PORT_MAX_HUNKS && lines <= PORT_MAX_LINES)
		return true;
	port_result_conclude(
		plan->result, VERDICT_REFUSED,
		"The patch has %u hunks and %u lines; the limits are %d and %d. Split it.", hunks,
		lines, PORT_MAX_HUNKS, PORT_MAX_LINES);
	return false;
}

/* Says how the port differs from upstream's patch. False if it does not. */
static bool note_deviations(struct plan *plan)
{
	GPtrArray *notes = plan->result->notes;
	bool drifted = false;

	for_each_edit(plan, edit) {
		const char *path = patch_file_path(edit->hunk->file);
		const struct item *item = edit->item[OLD];

		drifted |= edit->state != STATE_OLD || !edit->place.exact;
		if (edit->state == STATE_NEW)
			say(notes, "A part of hunk %d was there already.", edit->hunk->number);
		if (edit->state != STATE_OLD)
			continue;
		if (strcmp(edit->path, path) != 0)
			say(notes, "The code of %s is in %s.", path, edit->path);
		if (edit->scope && item && edit->scope != item->name)
			say(notes, "%s() is named %s().", item->name, edit->scope);
		if (edit->place.shift)
			say(notes, "The code in %s() nests at another depth.",
			    edit->scope ?: edit->path);
	}
	if (drifted)
		say(notes, "Adjusted to the context in this tree.");
	return notes->len || plan->adapted;
}

static void note_exact(struct plan *plan, const GPtrArray *ready)
{
	for (unsigned int i = 0; i < ready->len; i++) {
		const struct edit *edit = ready->pdata[i];
		g_autofree char *where = edit_describe(edit);

		say(plan->result->evidence, "%s fits %s:%d.", where, edit->path,
		    edit->place.first + 1);
	}
}

static bool make_port(struct plan *plan, GError **err)
{
	g_autoptr(GPtrArray) ready = plan_ready_edits(plan);
	g_autoptr(Tree) fork = tree_fork(plan->tree);
	bool regenerated = note_deviations(plan);

	plan_merge(plan, fork, ready);
	if (!check_and_carry(plan->result, plan->tree, fork, plan->options))
		return true;
	if (!regenerated)
		note_exact(plan, ready);
	else if (!plan_infer(plan, ready, err))
		return false;
	if (!plan->result->changes->len)
		port_result_conclude(plan->result, VERDICT_PRESENT, "The tree has this fix.");
	else if (regenerated)
		port_result_conclude(plan->result, VERDICT_REGENERATED,
				     "The fix does not apply as it is. Each change has one place.");
	else
		port_result_conclude(plan->result, VERDICT_APPLIED, "The fix applies%s.",
				     plan->result->needs->len ?
					     ", once what it needs is carried over" :
					     " as it is");
	return true;
}

/* Spatch lays code out in its own way, and drops comments: prefer upstream's text where they agree. */
static void keep_layout(struct plan *plan, struct tree *fork)
{
	g_autoptr(GPtrArray) ready = plan_ready_edits(plan);
	g_autoptr(Tree) merged = tree_fork(plan->tree);
	g_autoptr(GPtrArray) paths = tree_staged(fork);

	plan_merge(plan, merged, ready);
	for (unsigned int i = 0; i < paths->len; i++) {
		const struct code *ours = tree_code(merged, paths->pdata[i]),
				  *theirs = tree_code(fork, paths->pdata[i]);

		if (ours && theirs && ours->is_c && code_same_tokens(ours, theirs))
			tree_stage(fork, paths->pdata[i], ours->text);
	}
}

static bool merge_marked(struct plan *plan, struct tree *fork)
{
	g_autoptr(GPtrArray) marked = plan_ready_edits(plan);

	for_each_edit(plan, edit) {
		g_autofree char *mark = edit_merge_mark(edit);

		if (!strstr(plan->options->cocci, mark))
			g_ptr_array_remove(marked, edit);
		else if (edit->state == STATE_UNKNOWN)
			plan_reject(plan, edit);
	}
	plan_merge(plan, fork, marked);
	return !plan->result->rejects->len;
}

static bool make_given_port(struct plan *plan, GError **err)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new();
	g_autoptr(Tree) fork = tree_fork(plan->tree);

	if (!merge_marked(plan, fork))
		return fail(err, RB_ERROR_REFUSED, "a merge line names a hunk that has no place.");
	for_each_edit(plan, edit) {
		const char *path = edit->path ?: intern(patch_file_path(edit->hunk->file));

		if (!g_ptr_array_find(paths, path, NULL))
			g_ptr_array_add(paths, (char *)path);
	}
	g_ptr_array_add(paths, NULL);
	if (!cocci_run(plan->result, fork, plan->options->cocci, (const char *const *)paths->pdata,
		       err))
		return false;
	keep_layout(plan, fork);
	note_deviations(plan);
	if (!check_and_carry(plan->result, plan->tree, fork, plan->options))
		return true;
	if (!plan->result->changes->len)
		return fail(err, RB_ERROR_REFUSED, "the semantic patch matches nothing.");
	say(plan->result->notes, "Made with a semantic patch that the backporter supplied.");
	plan->result->cocci = g_strdup(plan->options->cocci);
	port_result_conclude(plan->result, VERDICT_REGENERATED,
			     "The given semantic patch matches.");
	return true;
}

static bool run_steps(struct plan *plan, GError **err)
{
	g_autoptr(GPtrArray) ready = NULL;

	split(plan);
	if (plan->edits->len > PORT_MAX_EDITS) {
		port_result_conclude(plan->result, VERDICT_REFUSED,
				     "The patch changes %u places; the limit is %d. Split it.",
				     plan->edits->len, PORT_MAX_EDITS);
		return true;
	}
	if (plan_use_idioms(plan))
		split(plan);
	plan_find_scopes(plan);
	for (int round = 0; round < RESPELL_ROUNDS && plan_respell(plan); round++) {
		split(plan);
		plan_find_scopes(plan);
	}
	plan_judge(plan);
	if (!plan_conclude(plan))
		return plan->options->cocci ? make_given_port(plan, err) : make_port(plan, err);
	if (plan->options->cocci && plan->result->verdict != VERDICT_PRESENT) {
		g_ptr_array_set_size(plan->result->evidence, 0);
		g_ptr_array_set_size(plan->result->rejects, 0);
		return make_given_port(plan, err);
	}
	/* A draft to start from. The refusal stands without it. */
	ready = plan_ready_edits(plan);
	if (plan->result->verdict == VERDICT_REFUSED && plan->options->draft)
		plan_infer(plan, ready, NULL);
	return true;
}

struct port_result *port_patch(struct tree *tree, const struct patch *patch,
			       const struct port_options *options, GError **err)
{
	const struct port_options none = { 0 };
	g_autoptr(GError) why = NULL;
	__attribute__((cleanup(plan_clear))) struct plan plan = {
		.tree = tree,
		.options = options ?: &none,
		.patch = patch_copy(patch),
		.younger = tree_is_younger(tree, patch),
		.views = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)view_free),
		.guesses = g_hash_table_new(NULL, NULL),
	};

	if (!check_paths(tree, patch, err))
		return NULL;
	plan.result = port_result_new();
	if (!is_portable(&plan) || run_steps(&plan, &why))
		return plan.result;
	return result_of_failure(plan.result, why, err);
}
