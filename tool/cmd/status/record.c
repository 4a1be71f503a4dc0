// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/status/record.h"

#include <string.h>

#include "util/fs.h"

GPtrArray *record_parse(const char *text)
{
	GPtrArray *record = g_ptr_array_new_with_free_func(g_free);
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	for (char **line = lines; *line; line++)
		if (strchr(*line, '='))
			g_ptr_array_add(record, g_strdup(*line));
	return record;
}

GPtrArray *record_read(const char *dir, const char *name)
{
	g_autofree char *text = fs_read(dir, name, NULL);

	return record_parse(text ? text : "");
}

static const char *value_of(const char *line, const char *key)
{
	size_t len = strlen(key);

	return !strncmp(line, key, len) && line[len] == '=' ? line + len + 1 : NULL;
}

const char *record_get(const GPtrArray *record, const char *key)
{
	for (guint i = 0; i < record->len; i++) {
		const char *value = value_of(record->pdata[i], key);

		if (value)
			return value;
	}
	return NULL;
}

GPtrArray *record_rows(const GPtrArray *record, const char *key, unsigned int columns)
{
	GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

	for (guint i = 0; i < record->len; i++) {
		const char *value = value_of(record->pdata[i], key);
		g_auto(GStrv) given = NULL;
		char **row;

		if (!value)
			continue;
		given = g_strsplit(value, "\t", columns);
		row = g_new0(char *, columns + 1);
		for (guint n = 0; n < columns; n++)
			row[n] = g_strdup(n < g_strv_length(given) ? given[n] : "");
		g_ptr_array_add(rows, row);
	}
	return rows;
}
