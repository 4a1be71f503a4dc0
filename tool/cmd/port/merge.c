// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/port/merge.h"

#include <stdio.h>

#include "c/driver.h"
#include "c/view.h"
#include "cmd/port/output.h"
#include "cmd/port/write.h"
#include "port/pause.h"
#include "util/fs.h"
#include "util/print.h"
#include "util/run.h"

static struct outcome *last_of(const struct job *job)
{
	const GPtrArray *outcomes = job_target(job, 0)->outcomes;

	return outcomes->pdata[outcomes->len - 1];
}

static bool waits(const struct job *job)
{
	return last_of(job)->result->verdict == VERDICT_REFUSED;
}

static enum markers markers_of(const char *dir)
{
	g_autofree char *style =
		run_output(dir, ARGV("git", "config", "merge.conflictStyle"), NULL);

	return style && strstr(style, "diff3") ? MARKERS_DIFF3 : MARKERS_PLAIN;
}

bool merge_load(struct job *job, GError **err)
{
	bool goes_on = job->resume || job->skip || job->abort;

	for (unsigned int t = 0; t < job->targets->len; t++) {
		const char *dir = job_target(job, t)->dir;
		bool is_there;

		g_free(job->pause_path);
		job->pause_path = pause_path(dir);
		is_there = g_file_test(job->pause_path, G_FILE_TEST_EXISTS);
		if (is_there && !goes_on)
			return fail(
				err, RB_ERROR_INPUT,
				"%s is in the middle of a merge. End it with --continue, --skip or --abort.",
				dir);
		if (!is_there && goes_on)
			return fail(
				err, RB_ERROR_INPUT,
				"no merge is under way in %s. Name the --tree that --merge had.",
				dir);
	}
	if (job->merge)
		job->options.markers = markers_of(job_target(job, 0)->dir);
	return !goes_on || (g_file_get_contents(job->pause_path, &job->pause_text, NULL, err) &&
			    pause_read(job, job->pause_text, err));
}

/* The person's tree, and under it the tree as it was. */
struct rewound {
	GPtrArray *paths, *lost, *touched;
	struct tree *edited;
};

static void rewound_clear(struct rewound *rewound)
{
	g_ptr_array_unref(rewound->paths);
	g_ptr_array_unref(rewound->lost);
	g_ptr_array_unref(rewound->touched);
	tree_free(rewound->edited);
}
#define auto_rewound __attribute__((cleanup(rewound_clear))) struct rewound

static struct rewound rewind_tree(struct job *job)
{
	struct tree *tree = job_target(job, 0)->tree;
	struct rewound rewound = { NULL, g_ptr_array_new_with_free_func(g_free),
				   g_ptr_array_new_with_free_func(g_free), tree_fork(tree) };

	rewound.paths = snapshot_changes(job->start, tree, rewound.lost, rewound.touched);
	for (unsigned int i = 0; i < rewound.paths->len; i++) {
		const char *path = rewound.paths->pdata[i];

		tree_stage(rewound.edited, path, tree_read(tree, path));
		tree_stage(tree, path, g_hash_table_lookup(job->start->texts, path));
	}
	return rewound;
}

/* What is thrown away may be hours of work. */
static bool save_edit(struct job *job, struct tree *edited, GError **err)
{
	g_autoptr(GPtrArray) changes = port_changes_new();
	g_autofree char *diff = NULL, *path = NULL;

	port_changes_set(changes, job_target(job, 0)->tree, edited);
	if (!changes->len)
		return true;
	diff = port_changes_diff(changes, err);
	path = diff ? output_cache(diff, "diff", err) : NULL;
	if (path)
		print(stderr, "What the tree had is saved as %s.\n", path);
	return path;
}

bool merge_abort(struct job *job, GError **err)
{
	const GPtrArray *outcomes = job_target(job, 0)->outcomes;
	bool has_head = snapshot_has_head(job->start, job_target(job, 0)->tree);

	if (has_head) {
		auto_rewound rewound = rewind_tree(job);

		/* A run that was killed as it made the commits has left its work only here. */
		for (unsigned int p = 0; !waits(job) && p < outcomes->len; p++)
			port_changes_stage(((struct outcome *)outcomes->pdata[p])->result->changes,
					   rewound.edited);
		/* A full or missing cache is no reason to keep the markers. */
		save_edit(job, rewound.edited, NULL);
		if (!job_write(job, NULL, err))
			return false;
		job_unstage(job, rewound.paths);
		for (unsigned int i = 0; i < rewound.lost->len; i++)
			print(stderr, "%s stays as it is: its earlier text is not known.\n",
			      (char *)rewound.lost->pdata[i]);
	} else if (!job_write(job, NULL, err)) {
		return false;
	}
	job->written = has_head;
	fputs(has_head ?
		      "The tree is as it was before the merge.\n" :
		      "git's HEAD has moved since, so the merge is forgotten and the tree is left alone.\n",
	      stderr);
	return true;
}

static bool take_edit(struct job *job, const struct rewound *rewound, const GPtrArray *notes,
		      GError **err)
{
	g_autoptr(GPtrArray) changes = port_changes_new();

	if (rewound->lost->len)
		return fail(
			err, RB_ERROR_INPUT,
			"%s has changed too, and neither git nor the merge has its earlier text, so the mail would lack that. Undo the change, and make it a patch of its own.",
			(char *)rewound->lost->pdata[0]);
	port_changes_set(changes, job_target(job, 0)->tree, rewound->edited);
	if (!job_finish_by_hand(job, changes, notes, err))
		return false;
	if (rewound->touched->len)
		say(last_of(job)->warnings,
		    "%u files far from the fix, such as %s, have a new time and their old size. The mail has no change to them.",
		    rewound->touched->len, (char *)rewound->touched->pdata[0]);
	job->status = !port_result_is_port(last_of(job)->result);
	return true;
}

/* What the merge knew of the reasons for the edit. */
static GPtrArray *notes_of(const struct port_result *refusal)
{
	GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);

	for (unsigned int i = 0; i < refusal->doubts->len; i++)
		say(notes, "%s", (char *)refusal->doubts->pdata[i]);
	for (unsigned int i = 0; i < refusal->notes->len; i++)
		say(notes, "%s", (char *)refusal->notes->pdata[i]);
	return notes;
}

bool merge_resume(struct job *job, GError **err)
{
	struct target *target = job_target(job, 0);
	bool waited = waits(job);
	g_autoptr(GPtrArray) notes = notes_of(last_of(job)->result);
	auto_rewound rewound = rewind_tree(job);

	job->reported = target->outcomes->len;
	if (!snapshot_has_head(job->start, target->tree))
		return fail(
			err, RB_ERROR_INPUT,
			"git's HEAD has moved since --merge, from %.12s. If it has the fixes, end the merge with --abort; else go back there.",
			job->start->head);
	if (waited) {
		/* A damaged mail counts as it was read for this tree. */
		job->reported--;
		patch_free(job->patches->pdata[job->reported]);
		job->patches->pdata[job->reported] = patch_copy(last_of(job)->patch);
		g_ptr_array_remove_index(target->outcomes, job->reported);
	}
	for (unsigned int p = 0; p < target->outcomes->len; p++) {
		struct outcome *outcome = target->outcomes->pdata[p];
		const GPtrArray *changes = outcome->result->changes;

		/* The person may have put a file back as it was at the start. */
		for (unsigned int i = 0; i < changes->len; i++) {
			const char *path = ((struct port_change *)changes->pdata[i])->path;

			tree_stage(rewound.edited, path, tree_read(rewound.edited, path));
		}
		if (!outcome_stage(outcome, target, err))
			return false;
	}
	if (waited && !job->skip)
		return take_edit(job, &rewound, notes, err);
	save_edit(job, rewound.edited, NULL);
	if (waited)
		g_ptr_array_remove_index(job->patches, job->reported);
	return true;
}

bool merge_must_pause(const struct job *job)
{
	return job->status == 1 || (job->start && job->status == EXIT_USAGE);
}

/* The files that a person may edit for this one: its driver's, and what it includes. */
static void keep_around(struct snapshot *start, struct tree *disk, const char *path)
{
	g_autofree char *folder = driver_folder(path);
	g_autoptr(GPtrArray) driver = driver_files(disk, path, true);
	g_autoptr(GPtrArray) beside = *folder ? tree_list(disk, folder) : g_ptr_array_new();
	g_autoptr(View) view = path_is_c(path) ? view_new(disk, path, NULL) : NULL;

	snapshot_keep(start, disk, path);
	for (unsigned int i = 0; i < driver->len; i++)
		if (g_hash_table_contains(start->sizes, driver->pdata[i]))
			snapshot_keep(start, disk, driver->pdata[i]);
	for (unsigned int i = 0; i < beside->len; i++)
		if (g_hash_table_contains(start->sizes, beside->pdata[i]))
			snapshot_keep(start, disk, beside->pdata[i]);
	for (unsigned int i = 0; view && i < view->files->len; i++)
		if (g_hash_table_contains(start->sizes,
					  g_array_index(view->files, struct view_file, i).path))
			snapshot_keep(start, disk,
				      g_array_index(view->files, struct view_file, i).path);
}

static bool keep_start(struct job *job, GError **err)
{
	g_autoptr(Tree) disk = tree_open(job_target(job, 0)->dir, err);
	g_autoptr(GPtrArray) staged = tree_staged(job_target(job, 0)->tree);
	const GPtrArray *files = last_of(job)->patch->files;

	if (!disk)
		return false;
	job->start = job->start ?: snapshot_take(disk);
	for (unsigned int i = 0; i < staged->len; i++)
		keep_around(job->start, disk, staged->pdata[i]);
	for (unsigned int i = 0; i < files->len; i++) {
		const struct patch_file *file = files->pdata[i];

		keep_around(job->start, disk, patch_file_path(file));
		snapshot_keep(job->start, disk, file->new_path ?: file->old_path);
	}
	return true;
}

/* --continue may be run from anywhere. */
static void make_absolute(char **path)
{
	g_autofree char *given = g_steal_pointer(path);

	*path = given && !output_is_stdout(given) ? fs_absolute(given) : g_strdup(given);
}

bool merge_pause(struct job *job, GError **err)
{
	struct outcome *last = last_of(job);
	g_autofree char *text = NULL;

	if (job->commit && !job->start && !job_can_commit(job, err))
		return false;
	if (!last->result) {
		last->result = port_result_new();
		port_result_conclude(last->result, VERDICT_REFUSED, "%s", last->error);
	}
	port_changes_stage(last->result->handover, job_target(job, 0)->tree);
	if (!keep_start(job, err))
		return false;
	make_absolute(&job->reference);
	make_absolute(&job->output);
	make_absolute(&job->cocci_output);
	text = pause_write(job);
	job->paused = job->written = job_write(job, text, err);
	return job->paused;
}
