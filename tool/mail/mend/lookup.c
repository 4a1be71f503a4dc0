// SPDX-License-Identifier: GPL-2.0-only
#include "mail/mend/lookup.h"

#include "mail/text.h"

#define MAX_GAP 30

guint lookup_key(guint key, const char *text)
{
	for (; *text; text++)
		if (*text != ' ' && *text != '\t')
			key = (key ^ (unsigned char)*text) * 16777619 + 1;
	return key;
}

guint lookup_pair(guint first, guint second)
{
	return first * 2654435761U + second + 1;
}

bool lookup_knows(const struct lookup *source, guint key)
{
	return source && g_hash_table_contains(source->known, GUINT_TO_POINTER(key));
}

static guint gaps_of(const struct lookup *source, guint pair)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(source->pairs, GUINT_TO_POINTER(pair)));
}

int lookup_gap(const struct lookup *source, guint first, guint second, int least)
{
	if (!source || least > MAX_GAP)
		return -1;
	return g_bit_nth_lsf(gaps_of(source, lookup_pair(first, second)), least - 1);
}

struct lookup *lookup_new(const char *text)
{
	struct lookup *source = g_new(struct lookup, 1);
	guint above = 0;
	int blanks = 0;

	source->lines = text_lines(text);
	source->filled = g_array_new(FALSE, FALSE, sizeof(int));
	source->keys = g_array_new(FALSE, FALSE, sizeof(guint));
	source->known = g_hash_table_new(NULL, NULL);
	source->pairs = g_hash_table_new(NULL, NULL);
	for (int i = 0; source->lines[i]; i++) {
		guint key = lookup_key(0, source->lines[i]);
		guint pair = lookup_pair(above, key);

		if (text_is_blank(source->lines[i])) {
			g_hash_table_add(source->known, GUINT_TO_POINTER(lookup_pair(above, 0)));
			blanks++;
			continue;
		}
		if (blanks)
			g_hash_table_add(source->known, GUINT_TO_POINTER(lookup_pair(0, key)));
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

void lookup_free(struct lookup *source)
{
	g_strfreev(source->lines);
	g_array_unref(source->filled);
	g_array_unref(source->keys);
	g_hash_table_unref(source->known);
	g_hash_table_unref(source->pairs);
	g_free(source);
}
