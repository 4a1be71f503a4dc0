// SPDX-License-Identifier: GPL-2.0-only
#include "kernel/headers.h"

#include "kernel/release.h"
#include "util/fs.h"

static bool is_prepared(const char *dir)
{
	g_autofree char *config = fs_join(dir, "include/config/auto.conf");
	g_autofree char *offsets = fs_join(dir, "include/generated/asm-offsets.h");

	return g_file_test(config, G_FILE_TEST_EXISTS) && g_file_test(offsets, G_FILE_TEST_EXISTS);
}

/* Debian keeps the top Makefile in a folder that all flavours share. */
static bool has_release(const char *modules, const char *release)
{
	for (const char *const *link = (const char *const[]){ "build", "source", NULL }; *link;
	     link++) {
		g_autofree char *dir = fs_join(modules, *link);
		g_autofree char *theirs = folder_release(dir);

		if (!g_strcmp0(theirs, release))
			return true;
	}
	return false;
}

char *headers_for(struct tree *tree)
{
	g_autofree char *release = folder_release(tree_dir(tree));
	g_autoptr(GDir) kernels = release ? g_dir_open("/lib/modules", 0, NULL) : NULL;
	char *best = NULL;

	if (is_prepared(tree_dir(tree)))
		return g_strdup(tree_dir(tree));
	for (const char *name; kernels && (name = g_dir_read_name(kernels));) {
		g_autofree char *modules = fs_join("/lib/modules", name);
		g_autofree char *build = fs_join(modules, "build");

		/* The plain flavour has the shortest name, and the most drivers. */
		if (is_prepared(build) && has_release(modules, release) &&
		    (!best || strlen(build) < strlen(best))) {
			g_free(best);
			best = g_steal_pointer(&build);
		}
	}
	return best;
}
