/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_PAIR_H
#define RB_PLACE_PAIR_H

#include "place/region.h"

/* For each new piece of the edit, the old one that it was made from, or -1. Both count from the edit's first. */
int *merge_pair(const struct region *region, const struct edit *edit);

#endif
