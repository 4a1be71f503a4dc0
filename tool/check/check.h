/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_CHECK_H
#define RB_CHECK_CHECK_H

#include "check/fault.h"

/* A patch that applies is not yet right. These checks need no compiler and no configuration. */

/*
 * What is wrong in the files that a fork has staged and was not before: struct fault. seen holds
 * the interned text of each call that upstream is known to have around the fix, or is NULL.
 */
GArray *check_changes(struct views *before, struct tree *fork, GHashTable *seen, bool *blind);

#endif
