/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_SLAB_H
#define RB_BEFORE_4_19_LINUX_SLAB_H

#include_next <linux/slab.h>

#define kcalloc_node(count, size, gfp, node) kzalloc_node(array_size(count, size), gfp, node)

/* On 4.19, drivers get this one through the header above. */
#include <linux/overflow.h>

#endif
