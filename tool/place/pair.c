// SPDX-License-Identifier: GPL-2.0-only
#include "place/pair.h"

#include "c/likeness.h"
#include "util/diff.h"

#define PAIR_LIKENESS 50
#define PAIR_REACH 16 /* pieces to look through for the one that a statement was made from */

static guint64 *changed_keys(const struct region *region, const struct edit *edit, enum side side)
{
	guint64 *keys = g_new(guint64, edit->end[side] - edit->first[side] + 1), *key = keys;

	for_each_changed(region, edit, side, piece)
		*key++ = piece->unit.key;
	return keys;
}

/* Pairs the two most alike among the rest, then does so above and below them. */
static void pair_alike(const struct piece *olds, int o0, int o1, const struct piece *news, int n0,
		       int n1, int *pairs)
{
	while (o0 < o1 && n0 < n1) {
		int best = o1 - o0 == 1 && n1 - n0 == 1 ? 0 : PAIR_LIKENESS - 1, old = -1, new = -1;

		for (int n = n0; n < MIN(n1, n0 + PAIR_REACH); n++) {
			for (int o = o0; o < MIN(o1, o0 + PAIR_REACH); o++) {
				int likeness = unit_likeness(olds[o].code, &olds[o].unit,
							     news[n].code, &news[n].unit);

				if (likeness > best) {
					best = likeness;
					old = o;
					new = n;
				}
			}
		}
		if (old < 0)
			return;
		pairs[new] = old;
		pair_alike(olds, o0, old, news, n0, new, pairs);
		o0 = old + 1;
		n0 = new + 1;
	}
}

int *merge_pair(const struct region *region, const struct edit *edit)
{
	int olds = edit->end[OLD] - edit->first[OLD], news = edit->end[NEW] - edit->first[NEW];
	g_autofree guint64 *before = changed_keys(region, edit, OLD);
	g_autofree guint64 *after = changed_keys(region, edit, NEW);
	int *pairs = diff_match(after, news, before, olds);

	for (int n = 0, n0 = 0, o0 = 0; n <= news; n++) {
		int old = n < news ? pairs[n] : olds;

		if (old < 0)
			continue;
		pair_alike(piece_at(region, OLD, edit->first[OLD]), o0, old,
			   piece_at(region, NEW, edit->first[NEW]), n0, n, pairs);
		o0 = old + 1;
		n0 = n + 1;
	}
	return pairs;
}
