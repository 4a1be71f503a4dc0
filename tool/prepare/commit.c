// SPDX-License-Identifier: GPL-2.0-only
/* Stores a changed queue with its trees. All of it is staged, and tried, before anything moves. */
#include "prepare/commit.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "prepare/fix.h"
#include "prepare/owner.h"
#include "prepare/prepare.h"
#include "util/fs.h"

/* A name that sorts after the last, which the admin may have chosen. */
static char *name_after(const char *last, const struct fix *fix)
{
	const char *type = fix->patch ? "patch" : "cocci";
	char *name = g_strdup_printf("%04lu-%s.%s", strtoul(last, NULL, 10) + 1, fix->id, type);

	if (strcmp(name, last) > 0)
		return name;
	g_free(name);
	return g_strdup_printf("%s_%s.%s", last, fix->id, type);
}

/* Writes the queue as it is to be. Files that were there are copied byte for byte. */
static bool queue_stage(const struct store *store, const char *staged, GPtrArray *added,
			GError **err)
{
	g_autofree char *last = g_strdup("");

	if (g_mkdir_with_parents(staged, 0755))
		return fail(err, RB_ERROR_SYSTEM, "cannot make %s: %s.", staged, g_strerror(errno));
	for (guint i = 0; i < store->fixes->len; i++) {
		const struct fix *fix = store->fixes->pdata[i];
		char *name = fix->file ? g_path_get_basename(fix->file) : name_after(last, fix);
		g_autofree char *text = fix->file ? NULL : fix_format(fix);
		gsize len = text ? strlen(text) : 0;

		g_free(last);
		last = name;
		if ((fix->file && !g_file_get_contents(fix->file, &text, &len, err)) ||
		    !fs_write(staged, name, text, len, err))
			return false;
		if (!fix->file)
			g_ptr_array_add(added, g_strdup(name));
	}
	return true;
}

/* The provider's files among those that a fix changes, with spaces between; NULL if there is none. */
static char *paths_for(rb_owners *owners, const struct fix *fix, const char *provider)
{
	g_autoptr(GString) paths = g_string_new(NULL);

	for (guint i = 0; i < fix->paths->len; i++)
		if (!g_strcmp0(owners_find(owners, fix->paths->pdata[i]), provider))
			g_string_append_printf(paths, "%s%s", paths->len ? " " : "",
					       (char *)fix->paths->pdata[i]);
	return paths->len ? g_strdup(paths->str) : NULL;
}

/* A change of the queue, on its way through the staging folder. */
struct commit {
	const struct store *store;
	rb_owners *owners;
	char *staging, *trees;
	GPtrArray *fixed; /* the providers that some fix changes */
	GPtrArray *gaining; /* those that a new fix changes */
};

static void commit_clear(struct commit *commit)
{
	g_clear_pointer(&commit->owners, g_hash_table_unref);
	g_free(commit->staging);
	g_free(commit->trees);
	g_ptr_array_unref(commit->fixed);
	g_ptr_array_unref(commit->gaining);
}

/* PROVIDER.fixes lets the host's scripts name a fix, with or without this program. */
static bool provider_survey(struct commit *commit, char *provider, GError **err)
{
	g_autofree char *tree = fs_join(commit->store->data, "prepared", provider);
	g_autofree char *name = g_strconcat(provider, ".fixes", NULL);
	g_autoptr(GString) list = g_string_new(NULL);
	bool packaged = g_file_test(tree, G_FILE_TEST_IS_DIR), gains = false;

	for (guint i = 0; i < commit->store->fixes->len; i++) {
		const struct fix *fix = commit->store->fixes->pdata[i];
		g_autofree char *paths = paths_for(commit->owners, fix, provider);

		if (!paths)
			continue;
		gains |= !fix->file;
		g_string_append_printf(list, "%s\t%s\t%s\n", fix->id, fix->title, paths);
	}
	if (gains && !packaged)
		return fail(
			err, RB_ERROR_SYSTEM,
			"there is no prepared tree in %s. Install rdma-backport-dkms; in a checkout, use make modules QUEUE=folder.",
			tree);
	if (gains)
		g_ptr_array_add(commit->gaining, provider);
	if (list->len && packaged)
		g_ptr_array_add(commit->fixed, provider);
	return !list->len || fs_write(commit->trees, name, list->str, -1, err);
}

static bool survey(struct commit *commit, GError **err)
{
	const struct store *store = commit->store;

	commit->owners = owners_read(store->data, err);
	for (guint i = 0; commit->owners && i < store->fixes->len; i++) {
		const struct fix *fix = store->fixes->pdata[i];

		/* A queued fix that belongs to a provider is refused with that provider alone. */
		if ((!fix->file || !owners_have(commit->owners, fix)) &&
		    !owners_check(commit->owners, fix, err))
			return false;
	}
	for (char **provider = store->providers; commit->owners && *provider; provider++)
		if (!provider_survey(commit, *provider, err))
			return false;
	g_ptr_array_add(commit->fixed, NULL);
	g_ptr_array_add(commit->gaining, NULL);
	return commit->owners;
}

/* Whether the provider's failure is this change's doing: it gains a fix, or lost one that it needs. */
static bool is_broken_by(const struct commit *commit, const char *provider)
{
	g_autofree char *note = g_strconcat(provider, ".error", NULL);
	g_autofree char *before = fs_join(commit->store->state, "prepared");
	bool loses = false;

	for (guint i = 0; i < commit->store->removed->len; i++) {
		g_autofree char *paths =
			paths_for(commit->owners, commit->store->removed->pdata[i], provider);

		loses |= !!paths;
	}
	return fs_exists(commit->trees, note) &&
	       (g_strv_contains((const char *const *)commit->gaining->pdata, provider) ||
		(loses && !fs_exists(before, note)));
}

static bool trees_prepare(const struct commit *commit, GError **left_over, GError **err)
{
	g_autofree char *source = fs_join(commit->store->data, "prepared");
	g_autofree char *queue = fs_join(commit->staging, "queue");
	const struct prepare_job job = { .source = source,
					 .output = commit->trees,
					 .providers = (const char *const *)commit->fixed->pdata,
					 .queues = (const char *const[]){ queue, NULL },
					 .keep_going = true };

	/* A provider that no fix of the admin's touches is built from the package's tree. */
	if (!job.providers[0] || prepare_run(&job, left_over))
		return true;
	for (const char *const *provider = job.providers; *provider; provider++) {
		g_autofree char *note = g_strconcat(*provider, ".error", NULL);

		if (is_broken_by(commit, *provider) ||
		    !(fs_exists(commit->trees, *provider) || fs_exists(commit->trees, note))) {
			g_propagate_error(err, g_steal_pointer(left_over));
			return false;
		}
	}
	return true;
}

static bool trees_compile(const struct commit *commit, GError **err)
{
	g_autofree char *script = fs_join(commit->store->data, "host", "try-queue");
	g_autoptr(GPtrArray) argv = g_ptr_array_new();
	int status;

	if (!commit->gaining->pdata[0])
		return true;
	g_ptr_array_add(argv, script);
	g_ptr_array_add(argv, commit->staging);
	for (guint i = 0; i < commit->gaining->len; i++)
		g_ptr_array_add(argv, commit->gaining->pdata[i]);
	/* Its output is the admin's to watch: a build takes minutes. */
	return g_spawn_sync(NULL, (char **)argv->pdata, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL,
			    NULL, &status, err) &&
	       (!status ||
		fail(err, RB_ERROR_REFUSED, "the drivers could not be built with the new fixes."));
}

/* Renames that are taken back if a later one fails. */
static bool move(GPtrArray *undo, const char *from_dir, const char *to_dir, const char *name,
		 GError **err)
{
	g_autofree char *from = fs_join(from_dir, name), *to = fs_join(to_dir, name);

	if (!g_file_test(from, G_FILE_TEST_EXISTS))
		return true;
	if (g_mkdir_with_parents(to_dir, 0755) || rename(from, to)) {
		/* An overlay will not rename a lower layer's folder. Old trees can be made again. */
		if (errno != EXDEV || !g_file_test(from, G_FILE_TEST_IS_DIR))
			return fail(err, RB_ERROR_SYSTEM, "cannot move %s to %s: %s.", from, to,
				    g_strerror(errno));
		fs_remove(from);
		return true;
	}
	g_ptr_array_add(undo, g_steal_pointer(&from));
	g_ptr_array_add(undo, g_steal_pointer(&to));
	return true;
}

static bool put_in_place(const struct store *store, const char *staging, const GPtrArray *added,
			 GError **err)
{
	g_autofree char *queue = fs_join(store->state, "queue"),
			*staged = fs_join(staging, "queue");
	g_autofree char *old = fs_join(staging, "old");
	g_autoptr(GPtrArray) undo = g_ptr_array_new_with_free_func(g_free);
	sigset_t all, before;
	bool ok = true;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	for (guint i = 0; ok && i < store->removed->len; i++) {
		const struct fix *fix = store->removed->pdata[i];

		ok = move(undo, queue, old, strrchr(fix->file, '/') + 1, err);
	}
	for (guint i = 0; ok && i < added->len; i++)
		ok = move(undo, staged, queue, added->pdata[i], err);
	ok = ok && move(undo, store->state, old, "prepared", err) &&
	     move(undo, staging, store->state, "prepared", err);
	for (guint i = undo->len; !ok && i; i -= 2)
		rename(undo->pdata[i - 1], undo->pdata[i - 2]);
	sigprocmask(SIG_SETMASK, &before, NULL);
	return ok;
}

bool store_commit(struct store *store, bool compile, GError **left_over, GError **err)
{
	__attribute__((cleanup(commit_clear))) struct commit commit = {
		.store = store,
		.staging = fs_join(store->state, STORE_STAGING),
		.trees = fs_join(store->state, STORE_STAGING, "prepared"),
		.fixed = g_ptr_array_new(),
		.gaining = g_ptr_array_new(),
	};
	g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *queue = fs_join(commit.staging, "queue");

	return survey(&commit, err) && queue_stage(store, queue, added, err) &&
	       trees_prepare(&commit, left_over, err) &&
	       (!compile || trees_compile(&commit, err)) &&
	       put_in_place(store, commit.staging, added, err);
}
