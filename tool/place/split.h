/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_SPLIT_H
#define RB_PLACE_SPLIT_H

#include "place/region.h"

/* Numbers a file's hunks, and adds them to the cut. Returns the index of the first. */
unsigned int split_add_hunks(struct cut *cut, const struct patch_file *file);

/*
 * Cuts the hunks from that index on into regions. whole is upstream's text of the file, before
 * or after the fix, or NULL. It gives each region all of its function if every hunk fits it.
 */
void split_hunks(struct cut *cut, unsigned int first, const char *whole);

#endif
