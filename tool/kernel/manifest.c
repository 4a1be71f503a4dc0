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

bool manifest_collect(const char *data, const char *provider, const char *keyword, GPtrArray *into,
		      GError **err)
{
	g_autofree char *dir = fs_join(data, "src", provider);
	g_autofree char *text = fs_read(dir, "manifest", err);
	g_auto(GStrv) lines = text ? g_strsplit(text, "\n", -1) : NULL;

	for (char **line = lines; line && *line; line++) {
		g_auto(GStrv) words = g_regex_split_simple("\\s+", *line, 0, 0);

		if (words[0] && words[1] && !strcmp(words[0], keyword))
			g_ptr_array_add(into, g_strdup(words[1]));
	}
	return text;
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
