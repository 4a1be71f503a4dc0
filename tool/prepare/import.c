// SPDX-License-Identifier: GPL-2.0-only
#include "prepare/import.h"

#include "util/fs.h"

static bool copy_file(const char *from, const char *to, const char *name, GError **err)
{
	g_autofree char *path = fs_join(from, name);
	g_autofree char *text = NULL;
	gsize len;

	/* A source that was built in place holds more than source. */
	if (g_regex_match_simple("(^|/)(\\.|modules\\.order$)|\\.(o|ko|a|mod|mod\\.c|orig|rej)$",
				 name, 0, 0))
		return true;
	return g_file_get_contents(path, &text, &len, err) && fs_write(to, name, text, len, err);
}

bool import_copy(const char *from, const char *to, const GPtrArray *paths, GError **err)
{
	for (guint i = 0; i < paths->len; i++) {
		const char *name = paths->pdata[i];
		g_autofree char *path = fs_join(from, name);
		g_autoptr(GPtrArray) files = NULL;

		if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
			return fail(err, RB_ERROR_INPUT,
				    "%s is a symbolic link. Give a source that holds the files.",
				    path);
		if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && !copy_file(from, to, name, err))
			return false;
		files = fs_list(path);
		for (guint f = 0; f < files->len; f++) {
			g_autofree char *below = fs_join(name, files->pdata[f]);

			if (!copy_file(from, to, below, err))
				return false;
		}
	}
	return true;
}

char *import_core_names(const char *source)
{
	g_autofree char *dir = fs_join(source, "include", "rdma");
	g_autoptr(GPtrArray) files = fs_list(dir);
	g_autoptr(GRegex) call = g_regex_new("\\b[a-z_]\\w+(?=\\()", G_REGEX_RAW, 0, NULL);
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GString *names = g_string_new(NULL);

	for (guint i = 0; i < files->len; i++) {
		g_autofree char *text = fs_read(dir, files->pdata[i], NULL);
		g_autoptr(GMatchInfo) match = NULL;

		for (g_regex_match(call, text ? text : "", 0, &match); g_match_info_matches(match);
		     g_match_info_next(match, NULL)) {
			char *name = g_match_info_fetch(match, 0);

			if (!g_hash_table_contains(seen, name))
				g_string_append_printf(names, "%s\n", name);
			g_hash_table_add(seen, name);
		}
	}
	return g_string_free(names, FALSE);
}
