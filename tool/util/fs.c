// SPDX-License-Identifier: GPL-2.0-only
#include "util/fs.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

char *fs_absolute(const char *path)
{
	g_autofree char *cwd = g_get_current_dir();

	return g_path_is_absolute(path) ? g_strdup(path) : fs_join(cwd, path);
}

bool fs_exists(const char *dir, const char *name)
{
	g_autofree char *path = fs_join(dir, name);

	return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *fs_read(const char *dir, const char *name, GError **err)
{
	g_autofree char *path = fs_join(dir, name);
	char *text = NULL;

	return g_file_get_contents(path, &text, NULL, err) ? text : NULL;
}

bool fs_write(const char *dir, const char *name, const char *data, gssize len, GError **err)
{
	g_autofree char *path = fs_join(dir, name);
	g_autofree char *parent = g_path_get_dirname(path);

	if (g_mkdir_with_parents(parent, 0777))
		return fail(err, RB_ERROR_SYSTEM, "cannot make %s: %s", parent, g_strerror(errno));
	return g_file_set_contents(path, data, len, err);
}

static void list_into(GPtrArray *files, const char *top, const char *below)
{
	g_autofree char *dir = fs_join(top, below);
	g_autoptr(GDir) entries = g_dir_open(dir, 0, NULL);
	const char *name;

	while (entries && (name = g_dir_read_name(entries))) {
		g_autofree char *path = fs_join(dir, name);
		g_autofree char *relative = fs_join(below, name);
		struct stat st;

		if (lstat(path, &st))
			continue;
		if (S_ISDIR(st.st_mode))
			list_into(files, top, relative);
		else if (S_ISREG(st.st_mode))
			g_ptr_array_add(files, g_strdup(relative));
	}
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *fs_list(const char *dir)
{
	GPtrArray *files = g_ptr_array_new_with_free_func(g_free);

	list_into(files, dir, "");
	g_ptr_array_sort(files, compare_paths);
	return files;
}

static int remove_one(const char *path, G_GNUC_UNUSED const struct stat *st, G_GNUC_UNUSED int type,
		      G_GNUC_UNUSED struct FTW *ftw)
{
	remove(path);
	return 0;
}

void fs_remove(const char *path)
{
	nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

void fs_tmpdir_clear(char **path)
{
	if (*path)
		fs_remove(*path);
	g_free(*path);
	*path = NULL;
}

char *fs_data_dir(void)
{
	const char *given = g_getenv("RDMA_BACKPORT_DATA");
	g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);

	if (given && *given)
		return fs_absolute(given);
	if (self) {
		g_autofree char *build = g_path_get_dirname(self);
		g_autofree char *top = g_path_get_dirname(build);
		g_autofree char *mark = fs_join(top, "tool", "tool.mk");

		if (g_file_test(mark, G_FILE_TEST_EXISTS))
			return g_strdup(top);
	}
	return g_strdup("/usr/src/rdma-backport-" RB_VERSION);
}

char *fs_tool_data_dir(void)
{
	g_autofree char *data = fs_data_dir();

	return fs_exists(data, "src") ? g_steal_pointer(&data) :
					g_strdup("/usr/share/rdma-backport");
}
