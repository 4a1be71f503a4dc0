/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_10_LINUX_SKBUFF_H
#define RB_BEFORE_5_10_LINUX_SKBUFF_H

#include_next <linux/skbuff.h>

/*
 * Earlier releases of mana ask these for a jumbo frame's buffer. When no large page is free, this
 * kernel's may then spin, or return memory that is not theirs.
 */
#define netdev_alloc_frag(size) \
	((void *)__get_free_pages(GFP_ATOMIC | __GFP_NOWARN | __GFP_COMP, get_order(size)))
#define napi_alloc_frag netdev_alloc_frag

#endif
