// SPDX-License-Identifier: GPL-2.0-only
#include "prepare/owner.h"

#include <string.h>

#include "kernel/manifest.h"
#include "util/fs.h"

rb_owners *owners_read(const char *data, GError **err)
{
	g_autoptr(rb_owners) owners =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_auto(GStrv) providers = manifest_providers(data);

	for (char **provider = providers; *provider; provider++) {
		g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

		if (!manifest_collect(data, *provider, "import", paths, err))
			return NULL;
		for (guint i = 0; i < paths->len; i++)
			g_hash_table_insert(owners, g_strdup(paths->pdata[i]), g_strdup(*provider));
	}
	return g_steal_pointer(&owners);
}

const char *owners_find(rb_owners *owners, const char *path)
{
	g_autofree char *part = g_strdup(path);

	while (!g_hash_table_contains(owners, part) && strchr(part, '/'))
		*strrchr(part, '/') = '\0';
	return g_hash_table_lookup(owners, part);
}

bool owners_in_tree(rb_owners *owners, const char *provider, const char *tree)
{
	GHashTableIter iter;
	gpointer path, owner;

	g_hash_table_iter_init(&iter, owners);
	while (provider && g_hash_table_iter_next(&iter, &path, &owner)) {
		g_autofree char *full = fs_join(tree, path);

		if (!strcmp(owner, provider) && g_file_test(full, G_FILE_TEST_EXISTS))
			return true;
	}
	return false;
}

bool owners_have(rb_owners *owners, const struct fix *fix)
{
	for (guint i = 0; i < fix->paths->len; i++)
		if (owners_find(owners, fix->paths->pdata[i]))
			return true;
	return false;
}

static bool is_built(const char *path)
{
	return !g_str_has_prefix(path, "Documentation/") && !g_str_has_prefix(path, "tools/") &&
	       strcmp(path, "MAINTAINERS") != 0;
}

bool owners_check(rb_owners *owners, const struct fix *fix, GError **err)
{
	const char *foreign = fix->paths->pdata[0];

	for (guint i = 0; i < fix->paths->len; i++) {
		const char *path = fix->paths->pdata[i];

		if (owners_find(owners, path)) {
			foreign = NULL;
		} else if (is_built(path)) {
			foreign = path;
			break;
		}
	}
	return !foreign ||
	       fail(err, RB_ERROR_REFUSED,
		    "the fix %s (\"%s\") changes %s, which belongs to the kernel and not to a provider. It needs a kernel update.",
		    fix->id, fix->title, foreign);
}
