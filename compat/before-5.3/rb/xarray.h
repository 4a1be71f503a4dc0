/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_XARRAY_H
#define RB_RB_XARRAY_H

/*
 * The calls of the XArray that the drivers make, on a radix tree. The baseline's own code
 * cannot be imported: it shares its nodes and their cache with the kernel's radix tree.
 */
#include <linux/err.h>
#include <linux/gfp.h>
#include <linux/radix-tree.h>
#include <linux/spinlock.h>

struct xarray {
	spinlock_t xa_lock;
	struct radix_tree_root tree;
};

struct xa_limit {
	u32 max, min;
};

/* Each change shuts out interrupts, and any array can hand out indexes. */
#define XA_FLAGS_LOCK_IRQ 0
#define XA_FLAGS_ALLOC 0
#define XA_FLAGS_ALLOC1 0
#define XA_LIMIT(first, last) ((struct xa_limit){ .min = (first), .max = (last) })
#define xa_limit_32b ((struct xa_limit){ .max = UINT_MAX })

/* A mark is one of the tree's tags. */
typedef unsigned int xa_mark_t;
enum {
	XA_MARK_0,
	XA_MARK_1,
	XA_MARK_2,
	XA_PRESENT
};

#define RB_XA_GFP (GFP_ATOMIC | __GFP_NOWARN)
#define DEFINE_XARRAY(name) \
	struct xarray name = { __SPIN_LOCK_UNLOCKED(name.xa_lock), { .gfp_mask = RB_XA_GFP } }
#define xa_init_flags(xa, flags)                         \
	do {                                             \
		spin_lock_init(&(xa)->xa_lock);          \
		INIT_RADIX_TREE(&(xa)->tree, RB_XA_GFP); \
	} while (0)
#define xa_init(xa) xa_init_flags(xa, 0)

#ifndef xa_lock
#define xa_lock(xa) spin_lock(&(xa)->xa_lock)
#define xa_unlock(xa) spin_unlock(&(xa)->xa_lock)
#define xa_lock_irq(xa) spin_lock_irq(&(xa)->xa_lock)
#define xa_unlock_irq(xa) spin_unlock_irq(&(xa)->xa_lock)
#define xa_lock_irqsave(xa, flags) spin_lock_irqsave(&(xa)->xa_lock, flags)
#define xa_unlock_irqrestore(xa, flags) spin_unlock_irqrestore(&(xa)->xa_lock, flags)
#endif

/* The tree keeps an entry's two lowest bits for itself. */
#define xa_mk_value(value) ((void *)((unsigned long)(value) << 3 | 4))
#define xa_to_value(entry) ((unsigned long)(entry) >> 3)
#define xa_is_value(entry) (((unsigned long)(entry)&7) == 4)
/* Holds an index, and reads as NULL. */
#define XA_ZERO_ENTRY ((void *)8)
#define rb_xa_visible(entry) ((entry) == XA_ZERO_ENTRY ? NULL : (entry))
#define xa_is_err IS_ERR
#define xa_err(entry) (IS_ERR(entry) ? (int)PTR_ERR(entry) : 0)
#define xa_empty(xa) (!(xa)->tree.rnode)

static inline void *xa_load(struct xarray *xa, unsigned long index)
{
	void *entry;

	rcu_read_lock();
	entry = radix_tree_lookup(&xa->tree, index);
	rcu_read_unlock();
	return rb_xa_visible(entry);
}

/* Returns the old entry. With "expected", any other one stays. */
static inline void *rb_xa_exchange(struct xarray *xa, unsigned long index, void *const *expected,
				   void *entry, gfp_t gfp)
{
	bool preloaded = entry && gfpflags_allow_blocking(gfp) && !radix_tree_preload(gfp);
	unsigned long flags;
	void *old;

	xa_lock_irqsave(xa, flags);
	old = radix_tree_lookup(&xa->tree, index);
	if (expected && old != *expected)
		;
	else if (!entry)
		radix_tree_delete(&xa->tree, index);
	else if (old)
		rcu_assign_pointer(*radix_tree_lookup_slot(&xa->tree, index), entry);
	else
		old = ERR_PTR(radix_tree_insert(&xa->tree, index, entry));
	xa_unlock_irqrestore(xa, flags);
	if (preloaded)
		radix_tree_preload_end();
	return old;
}

static inline void *xa_store(struct xarray *xa, unsigned long index, void *entry, gfp_t gfp)
{
	void *old = rb_xa_exchange(xa, index, NULL, entry, gfp);

	return rb_xa_visible(old);
}

static inline void *xa_cmpxchg(struct xarray *xa, unsigned long index, void *expected, void *entry,
			       gfp_t gfp)
{
	void *old = rb_xa_exchange(xa, index, &expected, entry, gfp);

	return rb_xa_visible(old);
}

static inline int xa_insert(struct xarray *xa, unsigned long index, void *entry, gfp_t gfp)
{
	void *old = rb_xa_exchange(xa, index, &(void *){ NULL }, entry ?: XA_ZERO_ENTRY, gfp);

	return old ? xa_err(old) ?: -EBUSY : 0;
}

#define xa_erase(xa, index) xa_store(xa, index, NULL, 0)
#define xa_cmpxchg_irq xa_cmpxchg
#define xa_erase_irq xa_erase
#define xa_insert_irq xa_insert
#define xa_store_irq xa_store

static inline void xa_set_mark(struct xarray *xa, unsigned long index, xa_mark_t mark)
{
	unsigned long flags;

	xa_lock_irqsave(xa, flags);
	if (radix_tree_lookup(&xa->tree, index))
		radix_tree_tag_set(&xa->tree, index, mark);
	xa_unlock_irqrestore(xa, flags);
}

static inline bool xa_get_mark(struct xarray *xa, unsigned long index, xa_mark_t mark)
{
	bool marked;

	rcu_read_lock();
	marked = radix_tree_tag_get(&xa->tree, index, mark);
	rcu_read_unlock();
	return marked;
}

/* Returns 1 if it had to start again at the lowest index. */
static inline int xa_alloc_cyclic(struct xarray *xa, u32 *id, void *entry, struct xa_limit limit,
				  u32 *next, gfp_t gfp)
{
	u64 count = (u64)limit.max - limit.min + 1, index = max(*next, limit.min);
	int wrapped = 0, err = -EBUSY;

	for (; count && err == -EBUSY; count--, index++) {
		if (index > limit.max) {
			index = limit.min;
			wrapped = 1;
		}
		/* It may be part of the entry, which others can see at once. */
		*id = index;
		err = xa_insert_irq(xa, index, entry, gfp);
	}
	if (!err)
		*next = index;
	return err ?: wrapped;
}

#define xa_alloc(xa, id, entry, limit, gfp) xa_alloc_cyclic(xa, id, entry, limit, &(u32){ 0 }, gfp)

static inline void *xa_find(struct xarray *xa, unsigned long *index, unsigned long last,
			    xa_mark_t mark)
{
	struct radix_tree_iter at;
	void __rcu **slot;
	void *entry;

	rcu_read_lock();
again:
	radix_tree_for_each_slot(slot, &xa->tree, &at, *index)
	{
		if (at.index > last)
			break;
		entry = radix_tree_deref_slot(slot);
		if (radix_tree_deref_retry(entry))
			goto again;
		if (rb_xa_visible(entry) &&
		    (mark == XA_PRESENT || xa_get_mark(xa, at.index, mark))) {
			*index = at.index;
			rcu_read_unlock();
			return entry;
		}
	}
	rcu_read_unlock();
	return NULL;
}

static inline void *xa_find_after(struct xarray *xa, unsigned long *index, unsigned long last,
				  xa_mark_t mark)
{
	unsigned long next = *index + 1;
	void *entry = next ? xa_find(xa, &next, last, mark) : NULL;

	if (entry)
		*index = next;
	return entry;
}

#define xa_for_each(xa, index, entry) xa_for_each_range(xa, index, entry, 0, ULONG_MAX)

#define xa_for_each_marked(xa, index, entry, mark)                           \
	for (index = 0, entry = xa_find(xa, &index, ULONG_MAX, mark); entry; \
	     entry = xa_find_after(xa, &index, ULONG_MAX, mark))

static inline void xa_destroy(struct xarray *xa)
{
	struct radix_tree_iter at;
	void __rcu **slot;

again:
	radix_tree_for_each_slot(slot, &xa->tree, &at, 0)
	{
		xa_erase(xa, at.index);
		goto again;
	}
}

#endif
