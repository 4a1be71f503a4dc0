/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_MM_H
#define RB_BEFORE_4_19_LINUX_MM_H

#include_next <linux/mm.h>

#define kvcalloc(count, size, gfp) kvmalloc_array(count, size, (gfp) | __GFP_ZERO)

#endif
