/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_REPEAT_H
#define RB_PLACE_REPEAT_H

#include "place/gap.h"

/* Whether much of what the edit brings is close to its gap, where upstream's old code lacks it. */
bool repeats_nearby(const struct cut *cut, const struct region *region, const struct edit *edit,
		    struct gap gap);

/* Whether the edit only adds, and its function has that long run of statements already. */
bool repeats_run(const struct region *region, const struct edit *edit);

/* Whether the edit only adds calls, and its block makes them all already. For a hunk that fits too. */
bool repeats_in_block(const struct cut *cut, const struct region *region, const struct edit *edit,
		      int row);

#endif
