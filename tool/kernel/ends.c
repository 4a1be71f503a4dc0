// SPDX-License-Identifier: GPL-2.0-only
#include "kernel/ends.h"

#include <string.h>

char *ends_strip(const char *text)
{
	char *plain = g_strdup(text), *to = plain;

	if (!text || !strchr(text, '\r'))
		return plain;
	for (; *text; text++)
		if (text[0] != '\r' || text[1] != '\n')
			*to++ = *text;
	*to = '\0';
	return plain;
}

/* The lines that end in a newline, without their ends. */
static GPtrArray *lines_of(const char *text, GByteArray *crs)
{
	GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

	for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
		guint8 cr = crs && end > text && end[-1] == '\r';

		g_ptr_array_add(lines, g_strndup(text, end - text - cr));
		if (crs)
			g_byte_array_append(crs, &cr, 1);
	}
	return lines;
}

/* Where two lines in a row agree again, from old's line at on; or old->len. */
static guint rejoin(const GPtrArray *old, guint at, const GPtrArray *new, guint line)
{
	enum {
		REACH = 200
	};

	for (guint i = at; i < MIN(old->len, at + REACH); i++)
		if (!strcmp(old->pdata[i], new->pdata[line]) &&
		    (i == at || i + 1 == old->len || line + 1 == new->len ||
		     !strcmp(old->pdata[i + 1], new->pdata[line + 1])))
			return i;
	return old->len;
}

char *ends_restore(const char *text, const char *model)
{
	g_autoptr(GByteArray) crs = g_byte_array_new();
	g_autoptr(GPtrArray) old = NULL, new = NULL;
	GString *out;
	guint at = 0;

	if (!text || !model || !strstr(model, "\r\n"))
		return g_strdup(text);
	old = lines_of(model, crs);
	new = lines_of(text, NULL);
	out = g_string_new(NULL);
	for (guint i = 0; i < new->len; i++) {
		guint same = rejoin(old, at, new, i);

		at = same < old->len ? same + 1 : at;
		g_string_append(out, new->pdata[i]);
		g_string_append(out, crs->data[at ? at - 1 : 0] ? "\r\n" : "\n");
	}
	g_string_append(out, new->len ? strrchr(text, '\n') + 1 : text);
	return g_string_free(out, FALSE);
}
