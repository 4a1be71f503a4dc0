// SPDX-License-Identifier: GPL-2.0-only
#include "port/changes.h"

#include "place/markers.h"
#include "util/fs.h"
#include "util/run.h"

int port_change_conflict(const struct port_change *change)
{
	int line = 0;

	return markers_count(change->after, &line) > markers_count(change->before, NULL) ? line : 0;
}

static void change_free(gpointer data)
{
	struct port_change *change = data;

	g_free(change->path);
	g_free(change->before);
	g_free(change->after);
	g_free(change);
}

GPtrArray *port_changes_new(void)
{
	return g_ptr_array_new_with_free_func(change_free);
}

void port_changes_set(GPtrArray *changes, struct tree *tree, struct tree *fork)
{
	g_autoptr(GPtrArray) paths = tree_staged(fork);

	g_ptr_array_set_size(changes, 0);
	for (unsigned int i = 0; i < paths->len; i++) {
		const char *path = paths->pdata[i];
		struct port_change *change;

		if (!g_strcmp0(tree_read(tree, path), tree_read(fork, path)))
			continue;
		change = g_new(struct port_change, 1);
		change->path = g_strdup(path);
		change->before = g_strdup(tree_read(tree, path));
		change->after = g_strdup(tree_read(fork, path));
		g_ptr_array_add(changes, change);
	}
}

void port_changes_stage(const GPtrArray *changes, struct tree *tree)
{
	for (unsigned int i = 0; i < changes->len; i++) {
		const struct port_change *change = changes->pdata[i];

		tree_stage(tree, change->path, change->after);
	}
}

static bool write_side(const char *dir, const GPtrArray *changes, bool after, GError **err)
{
	for (unsigned int i = 0; i < changes->len; i++) {
		const struct port_change *change = changes->pdata[i];
		const char *text = after ? change->after : change->before;
		g_autofree char *path = fs_join(dir, change->path);

		if (!text)
			fs_remove(path);
		else if (!fs_write(dir, change->path, text, -1, err))
			return false;
	}
	return true;
}

/* A scratch repository gives the headers that git am expects, and C's own hunk headings. */
char *port_changes_diff(const GPtrArray *changes, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	auto_run run = { .dir = tmp, .env = run_git_env };

	if (tmp && run_ok(&run, ARGV("git", "init", "-q", "--template="), err) &&
	    fs_write(tmp, ".git/info/attributes", "*.[ch] diff=cpp\n* -text\n", -1, err) &&
	    write_side(tmp, changes, false, err) &&
	    run_ok(&run, ARGV("git", "add", "-Af", "."), err) &&
	    write_side(tmp, changes, true, err) &&
	    run_ok(&run, ARGV("git", "add", "-Nf", "--ignore-removal", "."), err) &&
	    run_ok(&run, ARGV("git", "diff", "--no-renames", "--abbrev=12"), err))
		return g_strdup(run.out->str);
	return NULL;
}
