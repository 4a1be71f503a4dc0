// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/port/write.h"

#include <unistd.h>

#include "kernel/git.h"
#include "port/pause.h"
#include "util/fs.h"
#include "util/run.h"

static GPtrArray *trees_of(const struct job *job)
{
	GPtrArray *trees = g_ptr_array_new();

	for (unsigned int t = 0; t < job->targets->len; t++)
		g_ptr_array_add(trees, job_target(job, t)->tree);
	return trees;
}

void job_lock(const struct job *job)
{
	g_autoptr(GPtrArray) trees = trees_of(job);

	trees_lock(trees);
}

bool job_write(struct job *job, const char *pause_text, GError **err)
{
	g_autoptr(GPtrArray) trees = trees_of(job);
	g_autoptr(Swap) swap = swap_new();
	char *now = g_strdup(pause_text);

	if (job->pause_text || pause_text)
		swap_add(swap, job->pause_path, job->pause_text, pause_text);
	if (!trees_commit(trees, swap, err)) {
		g_free(now);
		return false;
	}
	g_free(job->pause_text);
	job->pause_text = now;
	return true;
}

void job_unstage(const struct job *job, const GPtrArray *paths)
{
	auto_run run = { .dir = job_target(job, 0)->dir, .env = run_git_user_env };

	for (unsigned int i = 0; job->start->head && i < paths->len; i++)
		run_wait(&run,
			 ARGV("git", "--literal-pathspecs", "reset", "-q", "--", paths->pdata[i]),
			 NULL);
}

/* The user's own git configuration applies here: it names the committer. */
static bool git_am(const char *dir, const GString *mails, GError **err)
{
	auto_run run = { .dir = dir, .env = run_git_user_env, .input = mails };

	/* But not what is committed, which has been checked as it is. */
	if (run_ok(&run,
		   ARGV("git", "-c", "am.threeWay=false", "am", "-q", "--keep-cr", "--no-scissors",
			"--whitespace=nowarn"),
		   err))
		return true;
	run_wait(&run, ARGV("git", "am", "--abort"), NULL);
	return false;
}

/*
 * git am starts from the tree as it was. Meanwhile the stored merge has all that was done, and if
 * git fails, the person's edit comes back.
 */
static bool commit_merge(struct job *job, const GString *mails, GError **err)
{
	struct tree *tree = job_target(job, 0)->tree;
	g_autoptr(Tree) edited = tree_open(tree_dir(tree), err);
	g_autoptr(GPtrArray) paths = tree_staged(tree);
	const GPtrArray *outcomes = job_target(job, 0)->outcomes;
	g_autofree char *waiting = g_strdup(job->pause_text), *done = pause_write(job);

	for (unsigned int i = 0; edited && i < paths->len; i++)
		tree_read(edited, paths->pdata[i]);
	for (unsigned int p = outcomes->len; p--;) {
		const GPtrArray *changes = ((struct outcome *)outcomes->pdata[p])->result->changes;

		for (unsigned int i = 0; i < changes->len; i++)
			tree_stage(tree, ((struct port_change *)changes->pdata[i])->path,
				   ((struct port_change *)changes->pdata[i])->before);
	}
	if (!edited || !job_write(job, done, err))
		return false;
	job_unstage(job, paths);
	if (git_am(tree_dir(tree), mails, err))
		return !unlink(job->pause_path) ||
		       fail(err, RB_ERROR_SYSTEM, "cannot remove %s.", job->pause_path);
	for (unsigned int i = 0; i < paths->len; i++)
		tree_stage(tree, paths->pdata[i], tree_read(edited, paths->pdata[i]));
	job_write(job, waiting, NULL);
	g_prefix_error(
		err,
		"the merge is kept. Mend this and run --continue again, or add --apply to make no commits: ");
	return false;
}

bool job_commit(struct job *job, const GString *mails, GError **err)
{
	const char *dir = job_target(job, 0)->dir;
	g_autofree char *git = git_folder(dir);

	if (fs_exists(git, "rebase-apply"))
		return fail(err, RB_ERROR_INPUT,
			    "%s is in the middle of git am or a rebase. Finish that first.", dir);
	return job->start ? commit_merge(job, mails, err) : git_am(dir, mails, err);
}

bool job_can_commit(const struct job *job, GError **err)
{
	auto_run run = { .dir = job_target(job, 0)->dir, .env = run_git_user_env };

	if (!run_ok(&run, ARGV("git", "status", "--porcelain", "--untracked-files=no"), err))
		return false;
	return !run.out->len ||
	       fail(err, RB_ERROR_INPUT,
		    "%s has changes that are not committed, and a merge with --commit could not end. Commit or stash them first.",
		    run.dir);
}
