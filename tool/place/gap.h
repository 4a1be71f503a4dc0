/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_GAP_H
#define RB_PLACE_GAP_H

#include "place/region.h"

/* Where new code goes that replaces nothing. */
struct gap {
	int first, end; /* parts; the code goes above end, in place of those from first on */
	int shift; /* what the tree indents it by on top */
};

/* Why there is no single such place, or NULL. */
const char *gap_find(const struct region *region, const struct edit *edit, struct gap *gap);

#endif
