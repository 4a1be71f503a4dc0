/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_UTIL_DIFF_H
#define RB_UTIL_DIFF_H

#include <glib.h>

/* Each gives, for every key of a, the index of its match in b or -1. Matches never cross. */

/* A longest common subsequence, in as few runs as can be. Long inputs are cut at anchors first. */
int *diff_match(const guint64 *a, int n, const guint64 *b, int m);

/* Only keys that occur once on each side. */
int *diff_anchors(const guint64 *a, int n, const guint64 *b, int m);

#endif
