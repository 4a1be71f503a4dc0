/* SPDX-License-Identifier: GPL-2.0-only */
/* Just enough of a kernel for the made-up driver beside it. */
#define EINVAL 22
#define ENOMEM 12
#define PAGE_SHIFT 12
#define __stringify(x) #x
#define EXPORT_SYMBOL_NS(name, ns) __export(name, __stringify(ns))

typedef unsigned int u32;

struct mutex {
	int owner;
};

void mutex_lock(struct mutex *lock);
void mutex_unlock(struct mutex *lock);
void *kzalloc(unsigned long size, int flags);
void kfree(const void *memory);
void kvfree(const void *memory);
#define GFP_KERNEL 0
