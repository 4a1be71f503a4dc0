// SPDX-License-Identifier: GPL-2.0-only
#include "prepare/store.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/manifest.h"
#include "mail/mend/repair.h"
#include "mail/read.h"
#include "prepare/fix.h"
#include "prepare/import.h"
#include "prepare/owner.h"
#include "prepare/prepare.h"
#include "util/fs.h"

#define STAGING ".fix-staging"

void store_clear(struct store *store)
{
	if (store->lock >= 0) {
		g_autofree char *staging = fs_join(store->state, STAGING);

		fs_remove(staging);
		close(store->lock);
	}
	g_free(store->state);
	g_free(store->data);
	g_strfreev(store->providers);
	g_clear_pointer(&store->shipped, g_ptr_array_unref);
	g_clear_pointer(&store->fixes, g_ptr_array_unref);
	g_clear_pointer(&store->removed, g_ptr_array_unref);
}

static bool store_lock(struct store *store, GError **err)
{
	g_autofree char *staging = fs_join(store->state, STAGING);
	g_autofree char *lock = fs_join(store->state, ".fix-lock");

	/* Any user may list the fixes, whatever root's umask. */
	umask(022);
	if (!g_mkdir_with_parents(store->state, 0755))
		store->lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (store->lock < 0 || flock(store->lock, LOCK_EX))
		return fail(err, RB_ERROR_SYSTEM, "cannot write to %s: %s.%s", store->state,
			    g_strerror(errno), getuid() ? " Run this as root." : "");
	fs_remove(staging);
	return true;
}

bool store_open(struct store *store, const char *state, bool write, GError **err)
{
	g_autofree char *queue = NULL, *shipped = NULL;

	store->state = fs_absolute(state);
	store->data = fs_data_dir();
	store->providers = manifest_providers(store->data);
	store->shipped = fix_array_new();
	store->fixes = fix_array_new();
	store->removed = g_ptr_array_new_with_free_func(g_free);
	queue = fs_join(store->state, "queue");
	shipped = fs_join(store->data, "patches");
	if (!store->providers[0])
		return fail(
			err, RB_ERROR_SYSTEM,
			"%s has no drivers to fix. Install rdma-backport-dkms, or set RDMA_BACKPORT_DATA.",
			store->data);
	return (!write || store_lock(store, err)) &&
	       fix_read_folder(store->shipped, shipped, err) &&
	       (!g_file_test(queue, G_FILE_TEST_EXISTS) ||
		fix_read_folder(store->fixes, queue, err));
}

char *store_provenance(const struct store *store, const char *provider)
{
	g_autofree char *name = fs_join("prepared", provider, "provenance");

	return fs_read(store->state, name, NULL) ?: fs_read(store->data, name, NULL);
}

/* A damaged mail is stored mended, so that the queue does not depend on how we mend. */
static struct patch *patch_mend(const struct store *store, const struct patch *patch, GError **err)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new();
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	struct patch *mended;

	for (guint i = 0; i < patch->files->len; i++)
		g_ptr_array_add(paths, (char *)patch_file_path(patch->files->pdata[i]));
	for (char **provider = store->providers; tmp && *provider; provider++) {
		g_autofree char *import = fs_join(store->data, "prepared", *provider, "import");

		if (!import_copy(import, tmp, paths, err))
			return NULL;
	}
	mended = tmp ? patch_repair(patch, tmp, err) : NULL;
	if (mended && !patch_is_certain(mended)) {
		g_set_error(
			err, RB_ERROR, RB_ERROR_REFUSED,
			"%s is damaged, and since the package's drivers have this change, they do not tell which lines it adds. Get the raw mail.",
			patch->origin);
		g_clear_pointer(&mended, patch_free);
	}
	for (guint i = 0; mended && i < mended->repairs->len; i++)
		g_printerr("%s: %s\n", patch->origin, (char *)mended->repairs->pdata[i]);
	for (guint i = 0; mended && i < mended->warnings->len; i++)
		g_printerr("%s: %s\n", patch->origin, (char *)mended->warnings->pdata[i]);
	return mended;
}

static bool fixes_read(const struct store *store, GPtrArray *fixes, const char *name,
		       const char *reference, GError **err)
{
	g_autoptr(GPtrArray) patches = NULL;

	if (g_str_has_suffix(name, ".cocci"))
		return fix_read_cocci(fixes, name, err);
	patches = mail_read(name, reference, err);
	for (guint i = 0; patches && i < patches->len; i++) {
		struct patch *patch = patch_mend(store, patches->pdata[i], err);

		if (!patch)
			return false;
		g_ptr_array_add(fixes, fix_from_patch(patch));
	}
	return patches;
}

static struct fix *fix_find(const GPtrArray *fixes, const char *id)
{
	for (guint i = 0; i < fixes->len; i++)
		if (!strcmp(((struct fix *)fixes->pdata[i])->id, id))
			return fixes->pdata[i];
	return NULL;
}

bool store_add(struct store *store, const char *name, const char *reference, GError **err)
{
	g_autoptr(GPtrArray) fixes = fix_array_new();

	if (!fixes_read(store, fixes, name, reference, err))
		return false;
	for (guint i = 0; i < fixes->len; i++) {
		struct fix *fix = fixes->pdata[i], *queued = fix_find(store->fixes, fix->id);

		if (!queued) {
			g_clear_pointer(&fix->file, g_free);
			g_ptr_array_add(store->fixes, g_steal_pointer(&fixes->pdata[i]));
		} else if (fix_same_change(fix, queued)) {
			printf("%s is already in the queue.\n", fix->id);
		} else {
			return fail(
				err, RB_ERROR_INPUT,
				"the queue has another version of %s. Run rdma-backport fix remove %s first.",
				fix->id, fix->id);
		}
	}
	return true;
}

/* The fixes that an id stands for: it may be shortened, or a whole commit id. */
static GPtrArray *fixes_named(const GPtrArray *fixes, const char *id)
{
	GPtrArray *named = g_ptr_array_new();

	for (guint i = 0; i < fixes->len && strlen(id) >= 6; i++) {
		struct fix *fix = fixes->pdata[i];

		if (!strncmp(fix->id, id, MIN(strlen(id), strlen(fix->id))))
			g_ptr_array_add(named, fix);
	}
	return named;
}

bool store_remove(struct store *store, const char *id, GError **err)
{
	g_autoptr(GPtrArray) own = fixes_named(store->fixes, id);
	g_autoptr(GPtrArray) shipped = fixes_named(store->shipped, id);
	struct fix *found;

	if (!own->len && shipped->len)
		return fail(err, RB_ERROR_INPUT,
			    "%s comes with the package, and only your own fixes can be removed.",
			    id);
	if (!own->len)
		return fail(err, RB_ERROR_INPUT,
			    "no fix has the id %s. See rdma-backport fix list.", id);
	found = own->pdata[own->len - 1];
	if (own->len > 1 && strlen(id) < strlen(found->id))
		return fail(err, RB_ERROR_INPUT, "%s fits several fixes. Give more of the id.", id);
	for (guint i = 0; i < store->fixes->len; i++) {
		const struct fix *fix = store->fixes->pdata[i];

		if (!g_strcmp0(fix->file, found->file) && fix != found)
			return fail(
				err, RB_ERROR_INPUT,
				"%s holds more fixes than %s. Edit it, and run rdma-backport fix refresh.",
				found->file, id);
	}
	g_ptr_array_add(store->removed, g_strdup(found->file));
	g_ptr_array_remove(store->fixes, found);
	return true;
}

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

static bool providers_choose(const struct store *store, GPtrArray *chosen, GError **err)
{
	g_autoptr(rb_owners) owners = owners_read(store->data, err);

	for (guint i = 0; owners && i < store->fixes->len; i++) {
		const struct fix *fix = store->fixes->pdata[i];

		if (!owners_check(owners, fix, err))
			return false;
		for (guint p = 0; p < fix->paths->len; p++) {
			const char *provider = owners_find(owners, fix->paths->pdata[p]);

			if (provider &&
			    !g_ptr_array_find_with_equal_func(chosen, provider, g_str_equal, NULL))
				g_ptr_array_add(chosen, g_strdup(provider));
		}
	}
	for (guint i = 0; i < chosen->len; i++) {
		g_autofree char *tree = fs_join(store->data, "prepared", chosen->pdata[i]);

		if (!g_file_test(tree, G_FILE_TEST_IS_DIR))
			return fail(
				err, RB_ERROR_SYSTEM,
				"there is no prepared tree in %s. Install rdma-backport-dkms; in a checkout, use make modules QUEUE=folder.",
				tree);
	}
	return owners;
}

/* Renames that are taken back if a later one fails. */
static bool move(GPtrArray *undo, const char *from_dir, const char *to_dir, const char *name,
		 GError **err)
{
	g_autofree char *from = fs_join(from_dir, name), *to = fs_join(to_dir, name);

	if (!g_file_test(from, G_FILE_TEST_EXISTS))
		return true;
	if (g_mkdir_with_parents(to_dir, 0755) || rename(from, to))
		return fail(err, RB_ERROR_SYSTEM, "cannot move %s to %s: %s.", from, to,
			    g_strerror(errno));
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
	for (guint i = 0; ok && i < store->removed->len; i++)
		ok = move(undo, queue, old, strrchr(store->removed->pdata[i], '/') + 1, err);
	for (guint i = 0; ok && i < added->len; i++)
		ok = move(undo, staged, queue, added->pdata[i], err);
	ok = ok && move(undo, store->state, old, "prepared", err) &&
	     move(undo, staging, store->state, "prepared", err);
	for (guint i = undo->len; !ok && i; i -= 2)
		rename(undo->pdata[i - 1], undo->pdata[i - 2]);
	sigprocmask(SIG_SETMASK, &before, NULL);
	return ok;
}

bool store_commit(struct store *store, GError **err)
{
	g_autoptr(GPtrArray) providers = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *staging = fs_join(store->state, STAGING);
	g_autofree char *queue = fs_join(staging, "queue"), *output = fs_join(staging, "prepared");
	g_autofree char *source = fs_join(store->data, "prepared");
	struct prepare_job job = { .source = source,
				   .output = output,
				   .queues = (const char *const[]){ queue, NULL } };

	if (!providers_choose(store, providers, err) || !queue_stage(store, queue, added, err))
		return false;
	g_ptr_array_add(providers, NULL);
	job.providers = (const char *const *)providers->pdata;
	/* A provider that no fix of the admin's touches is built from the package's tree. */
	return (!job.providers[0] || prepare_run(&job, err)) &&
	       put_in_place(store, staging, added, err);
}
