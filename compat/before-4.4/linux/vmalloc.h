/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_VMALLOC_H
#define RB_BEFORE_4_4_LINUX_VMALLOC_H

#include_next <linux/vmalloc.h>

void kfree(const void *memory);

static inline void kvfree(const void *memory)
{
	if ((unsigned long)memory >= VMALLOC_START && (unsigned long)memory < VMALLOC_END)
		vfree(memory);
	else
		kfree(memory);
}

#endif
