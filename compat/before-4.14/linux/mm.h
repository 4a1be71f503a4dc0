/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_MM_H
#define RB_BEFORE_4_14_LINUX_MM_H

#include_next <linux/mm.h>

#include <linux/overflow.h>

/* vmalloc() and kmalloc() cannot be included from here, so these are macros. */
#define kvmalloc_node(size, gfp, node)                                                            \
	({                                                                                        \
		size_t rb_size = (size);                                                          \
		gfp_t rb_flags = (gfp);                                                           \
		void *rb_memory = kmalloc_node(                                                   \
			rb_size,                                                                  \
			rb_size > PAGE_SIZE ? rb_flags | __GFP_NOWARN | __GFP_NORETRY : rb_flags, \
			node);                                                                    \
                                                                                                  \
		if (!rb_memory && rb_size > PAGE_SIZE && (rb_flags & GFP_KERNEL) == GFP_KERNEL)   \
			rb_memory = vzalloc_node(rb_size, node);                                  \
		rb_memory;                                                                        \
	})
#define kvzalloc_node(size, gfp, node) kvmalloc_node(size, (gfp) | __GFP_ZERO, node)
#define kvmalloc(size, gfp) kvmalloc_node(size, gfp, NUMA_NO_NODE)
#define kvzalloc(size, gfp) kvmalloc(size, (gfp) | __GFP_ZERO)
#define kvmalloc_array(count, size, gfp) kvmalloc(array_size(count, size), gfp)

#endif
