// SPDX-License-Identifier: GPL-2.0-only
#include "kernel/manifest.h"

#include <string.h>

#include "util/fs.h"

char **manifest_providers(const char *data)
{
	g_autofree char *src = fs_join(data, "src");
	g_autoptr(GPtrArray) files = fs_list(src);
	GPtrArray *names = g_ptr_array_new();

	for (guint i = 0; i < files->len; i++) {
		if (g_str_has_suffix(files->pdata[i], "/manifest"))
			g_ptr_array_add(names, g_path_get_dirname(files->pdata[i]));
	}
	g_ptr_array_add(names, NULL);
	return (char **)g_ptr_array_free(names, FALSE);
}

GPtrArray *manifest_rows(const char *data, const char *provider, const char *keyword, GError **err)
{
	g_autofree char *dir = fs_join(data, "src", provider);
	g_autofree char *text = fs_read(dir, "manifest", err);
	g_auto(GStrv) lines = NULL;
	GPtrArray *rows;

	if (!text)
		return NULL;
	rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
	lines = g_strsplit(text, "\n", -1);
	for (char **line = lines; *line; line++) {
		const char *rest = g_str_has_prefix(*line, keyword) ? *line + strlen(keyword) : "";

		if (g_ascii_isspace(*rest) && rest[strspn(rest, " \t\r")])
			g_ptr_array_add(rows, g_regex_split_simple(
						      "\\s+", rest + strspn(rest, " \t"), 0, 0));
	}
	return rows;
}

bool manifest_collect(const char *data, const char *provider, const char *keyword, GPtrArray *into,
		      GError **err)
{
	g_autoptr(GPtrArray) rows = manifest_rows(data, provider, keyword, err);

	for (guint i = 0; rows && i < rows->len; i++)
		g_ptr_array_add(into, g_strdup(*(char **)rows->pdata[i]));
	return rows;
}

char *manifest_spatch_macros(void)
{
	g_autofree char *data = fs_tool_data_dir();
	g_auto(GStrv) providers = manifest_providers(data);
	GString *all = g_string_new(NULL);

	for (char **provider = providers; *provider; provider++) {
		g_autofree char *dir = fs_join(data, "src", *provider);
		g_autofree char *text = fs_read(dir, "spatch-macros", NULL);

		g_string_append(all, text ?: "");
	}
	return g_string_free(all, !providers[0]);
}
