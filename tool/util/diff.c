// SPDX-License-Identifier: GPL-2.0-only
#include "util/diff.h"

#include <stdbool.h>

#define TABLE_CELLS_MAX (1 << 18)
#define MATCH_WORTH 4

static int *unmatched(int n)
{
	int *map = g_new(int, n + 1);

	for (int i = 0; i <= n; i++)
		map[i] = -1;
	return map;
}

/* From each key to its index plus one, or to -1 if it repeats. */
static GHashTable *index_keys(const guint64 *keys, int n)
{
	GHashTable *index = g_hash_table_new(g_int64_hash, g_int64_equal);

	for (int i = 0; i < n; i++)
		g_hash_table_insert(
			index, (gpointer)&keys[i],
			GINT_TO_POINTER(g_hash_table_contains(index, &keys[i]) ? -1 : i + 1));
	return index;
}

int *diff_anchors(const guint64 *a, int n, const guint64 *b, int m)
{
	g_autoptr(GHashTable) in_a = index_keys(a, n), in_b = index_keys(b, m);
	g_autofree int *to = unmatched(n), *tails = unmatched(n), *before = unmatched(n);
	int *map = unmatched(n), piles = 0;

	for (int i = 0; i < n; i++) {
		int low = 0, high = piles;

		to[i] = GPOINTER_TO_INT(g_hash_table_lookup(in_b, &a[i])) - 1;
		if (to[i] < 0 || GPOINTER_TO_INT(g_hash_table_lookup(in_a, &a[i])) < 0)
			continue;
		while (low < high) {
			int middle = (low + high) / 2;

			if (to[tails[middle]] < to[i])
				low = middle + 1;
			else
				high = middle;
		}
		before[i] = low ? tails[low - 1] : -1;
		tails[low] = i;
		piles = MAX(piles, low + 1);
	}
	for (int i = piles ? tails[piles - 1] : -1; i >= 0; i = before[i])
		map[i] = to[i];
	return map;
}

struct sides {
	const guint64 *a, *b;
	int *map;
};

static int worth(const struct sides *s, int i, int i_end, int j, int j_end)
{
	bool goes_on = i + 1 < i_end && j + 1 < j_end && s->a[i + 1] == s->b[j + 1];

	return s->a[i] == s->b[j] ? MATCH_WORTH + goes_on : 0;
}

static void match_by_table(const struct sides *s, int i0, int i1, int j0, int j1)
{
	int width = j1 - j0 + 1;
	g_autofree int *best = g_new0(int, (i1 - i0 + 1) * width);

#define BEST(i, j) best[((i)-i0) * width + (j)-j0]
	for (int i = i1 - 1; i >= i0; i--)
		for (int j = j1 - 1; j >= j0; j--)
			BEST(i, j) = MAX(MAX(BEST(i + 1, j), BEST(i, j + 1)),
					 BEST(i + 1, j + 1) + worth(s, i, i1, j, j1));
	for (int i = i0, j = j0; i < i1 && j < j1;) {
		if (s->a[i] == s->b[j] && BEST(i, j) == BEST(i + 1, j + 1) + worth(s, i, i1, j, j1))
			s->map[i++] = j++;
		else if (BEST(i, j) == BEST(i + 1, j))
			i++;
		else
			j++;
	}
#undef BEST
}

static void match(const struct sides *s, int i0, int i1, int j0, int j1)
{
	g_autofree int *anchors = NULL;
	int i = 0, j = 0;

	while (i0 < i1 && j0 < j1 && s->a[i0] == s->b[j0])
		s->map[i0++] = j0++;
	while (i0 < i1 && j0 < j1 && s->a[i1 - 1] == s->b[j1 - 1])
		s->map[--i1] = --j1;
	if (i0 == i1 || j0 == j1)
		return;
	if ((gint64)(i1 - i0) * (j1 - j0) <= TABLE_CELLS_MAX) {
		match_by_table(s, i0, i1, j0, j1);
		return;
	}
	anchors = diff_anchors(s->a + i0, i1 - i0, s->b + j0, j1 - j0);
	for (int k = 0; k < i1 - i0; k++) {
		if (anchors[k] < 0)
			continue;
		match(s, i0 + i, i0 + k, j0 + j, j0 + anchors[k]);
		s->map[i0 + k] = j0 + anchors[k];
		i = k + 1;
		j = anchors[k] + 1;
	}
	if (i)
		match(s, i0 + i, i1, j0 + j, j1);
}

int *diff_match(const guint64 *a, int n, const guint64 *b, int m)
{
	struct sides sides = { a, b, unmatched(n) };

	match(&sides, 0, n, 0, m);
	return sides.map;
}
