/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_RENAME_H
#define RB_PLACE_RENAME_H

#include "place/region.h"

/* Of upstream's telling statements, the percentage that a function of another name must have. */
#define RENAMED_SHARE 60

/* Whether the item that the region is aligned with can be upstream's under another name. */
bool may_be_renamed(const struct cut *cut, const struct region *region);

/* The name and the item's differ only before their last three words. */
bool names_end_alike(const char *ours, const struct item *item);

/* Where the other regions of this one's file went, or NULL. */
const char *sibling_path(const struct cut *cut, const struct region *region);

bool has_region(const struct cut *cut, const struct item *item);

#endif
