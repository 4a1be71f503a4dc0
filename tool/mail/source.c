// SPDX-License-Identifier: GPL-2.0-only
#include "mail/source.h"

#include "mail/text.h"

guint source_key(guint key, const char *text)
{
	for (; *text; text++)
		if (*text != ' ' && *text != '\t')
			key = (key ^ (unsigned char)*text) * 16777619 + 1;
	return key;
}

guint source_pair(guint first, guint second)
{
	return first * 2654435761U + second + 1;
}

bool source_knows(const struct source *source, guint key)
{
	return source && g_hash_table_contains(source->known, GUINT_TO_POINTER(key));
}

int source_gap(const struct source *source, guint first, guint second)
{
	gpointer pair = GUINT_TO_POINTER(source_pair(first, second));

	return source ? GPOINTER_TO_INT(g_hash_table_lookup(source->pairs, pair)) - 1 : -1;
}

struct source *source_new(const char *text)
{
	struct source *source = g_new(struct source, 1);
	guint above = 0;
	int blanks = 0;

	source->lines = text_lines(text);
	source->filled = g_array_new(FALSE, FALSE, sizeof(int));
	source->keys = g_array_new(FALSE, FALSE, sizeof(guint));
	source->known = g_hash_table_new(NULL, NULL);
	source->pairs = g_hash_table_new(NULL, NULL);
	for (int i = 0; source->lines[i]; i++) {
		guint key = source_key(0, source->lines[i]);
		int gap = source_gap(source, above, key);

		if (text_is_blank(source->lines[i])) {
			blanks++;
			continue;
		}
		g_array_append_val(source->filled, i);
		g_array_append_val(source->keys, key);
		g_hash_table_add(source->known, GUINT_TO_POINTER(key));
		if (gap < 0 || blanks < gap)
			g_hash_table_insert(source->pairs,
					    GUINT_TO_POINTER(source_pair(above, key)),
					    GINT_TO_POINTER(blanks + 1));
		above = key;
		blanks = 0;
	}
	return source;
}

void source_free(struct source *source)
{
	g_strfreev(source->lines);
	g_array_unref(source->filled);
	g_array_unref(source->keys);
	g_hash_table_unref(source->known);
	g_hash_table_unref(source->pairs);
	g_free(source);
}
