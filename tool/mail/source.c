// SPDX-License-Identifier: GPL-2.0-only
#include "mail/source.h"

#include "mail/text.h"

#define MAX_GAP 30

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

static guint gaps_of(const struct source *source, guint pair)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(source->pairs, GUINT_TO_POINTER(pair)));
}

int source_gap(const struct source *source, guint first, guint second, int least)
{
	if (!source || least > MAX_GAP)
		return -1;
	return g_bit_nth_lsf(gaps_of(source, source_pair(first, second)), least - 1);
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
		guint pair = source_pair(above, key);

		if (text_is_blank(source->lines[i])) {
			g_hash_table_add(source->known, GUINT_TO_POINTER(source_pair(above, 0)));
			blanks++;
			continue;
		}
		if (blanks)
			g_hash_table_add(source->known, GUINT_TO_POINTER(source_pair(0, key)));
		g_array_append_val(source->filled, i);
		g_array_append_val(source->keys, key);
		g_hash_table_add(source->known, GUINT_TO_POINTER(key));
		g_hash_table_insert(
			source->pairs, GUINT_TO_POINTER(pair),
			GUINT_TO_POINTER(gaps_of(source, pair) | 1U << MIN(blanks, MAX_GAP)));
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
