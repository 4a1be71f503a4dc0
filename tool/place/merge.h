/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_MERGE_H
#define RB_PLACE_MERGE_H

#include "place/region.h"

/* Decides for each edit whether the tree has it, and else how it goes in or why it cannot. */
void merge_judge(struct cut *cut);

/* Stages the files with every placed edit. Edits that overlap become unplaced. */
void merge_stage(struct cut *cut, struct tree *fork);

/* evolved.c: makes every edit present if the tree has them all, some in another order or place. */
void merge_allow_for_evolution(struct cut *cut);

/* present.c: whether the tree has the edit already, in its place and in live code. */
bool edit_is_present(const struct cut *cut, const struct region *region, struct edit *edit);

/* splice.c: makes the edit's splices, or says why not. */
const char *edit_splice(const struct cut *cut, const struct region *region, struct edit *edit);

#endif
