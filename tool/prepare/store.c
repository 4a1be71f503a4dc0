// SPDX-License-Identifier: GPL-2.0-only
#include "prepare/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/manifest.h"
#include "mail/mend/repair.h"
#include "mail/read.h"
#include "prepare/fix.h"
#include "prepare/import.h"
#include "util/fs.h"

void store_clear(struct store *store)
{
	if (store->lock >= 0) {
		g_autofree char *staging = fs_join(store->state, STORE_STAGING);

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
	g_autofree char *staging = fs_join(store->state, STORE_STAGING);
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
	store->removed = fix_array_new();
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
	guint index = 0;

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
	g_ptr_array_find(store->fixes, found, &index);
	g_ptr_array_add(store->removed, g_steal_pointer(&store->fixes->pdata[index]));
	g_ptr_array_remove_index(store->fixes, index);
	return true;
}
