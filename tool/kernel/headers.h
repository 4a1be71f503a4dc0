/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_KERNEL_HEADERS_H
#define RB_KERNEL_HEADERS_H

#include "kernel/tree.h"

/*
 * A build folder that this tree's code can be compiled against: the tree itself if it is
 * configured and prepared, else the installed headers of the very same release. Or NULL.
 */
char *headers_for(struct tree *tree);

#endif
