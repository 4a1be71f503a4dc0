/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_MM_H
#define RB_BEFORE_4_4_LINUX_MM_H

#include_next <linux/mm.h>

#define PAGE_ALIGNED(address) IS_ALIGNED((unsigned long)(address), PAGE_SIZE)
#define PHYS_PFN(address) ((unsigned long)((address) >> PAGE_SHIFT))
#define page_is_pfmemalloc(page) ((page)->pfmemalloc)

#endif
