/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_ALIGN_H
#define RB_PLACE_ALIGN_H

#include "place/region.h"

/* What one telling statement in its place is worth. */
#define ALIGN_TELLING 20
/* A place is certain if the next best is worth this much less. */
#define ALIGN_CERTAIN 8

/* Gives each piece of one side its part of the region's item or file, in order, and the score. */
void align_side(struct region *region, enum side side);

static inline void align(struct region *region)
{
	align_side(region, OLD);
	align_side(region, NEW);
}

/* The nearest piece from this one on, going by step, that has a part. -1 at a hunk's edge. */
int align_nearest(const struct region *region, enum side side, int from, int step);

/* The margin of an old piece, or of any that stands in one unbroken run with it. */
int align_margin(const struct region *region, const struct piece *piece);

/* Whether a piece in its place shows that this is the right stretch of code. */
bool piece_is_landmark(const struct piece *piece);

#endif
