/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_SEARCHES_H
#define RB_CHECK_SEARCHES_H

#include "check/finding.h"

/* resources.c: locks, memory and other things that are taken and given back. */
void flow_search_resources(struct flow *flow);

/* exits.c: error paths that leave out a step of the clean-up, or undo one too many. */
void flow_search_exits(struct flow *flow);

/* pairs.c: a free or a lock of another family than the tree uses. */
void flow_search_pairs(struct flow *flow);

#endif
