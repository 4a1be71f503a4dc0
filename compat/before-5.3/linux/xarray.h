/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_3_LINUX_XARRAY_H
#define RB_BEFORE_5_3_LINUX_XARRAY_H

#include_next <linux/xarray.h>

#ifdef HAVE_XARRAY
/* 5.0's XArray. It has other errors, and allocates from a given index upwards. */
struct xa_limit {
	u32 max, min;
};

#define XA_LIMIT(first, last) ((struct xa_limit){ .min = (first), .max = (last) })
#define xa_limit_32b XA_LIMIT(0, UINT_MAX)
/* Each such array that is compiled here has limits that start at 1. */
#define XA_FLAGS_ALLOC1 XA_FLAGS_ALLOC

static inline int rb_xa_error(int err)
{
	return err == -EEXIST || err == -ENOSPC ? -EBUSY : err;
}
#define xa_insert(...) rb_xa_error(xa_insert(__VA_ARGS__))
#define xa_insert_irq(...) rb_xa_error(xa_insert_irq(__VA_ARGS__))

/* The old call takes a reserved entry for an empty one, and so never finds it. */
static inline void *rb_xa_cmpxchg(struct xarray *xa, unsigned long index, void *old, void *entry,
				  gfp_t gfp)
{
	XA_STATE(state, xa, index);
	void *found;

	xa_lock(xa);
	if (old == XA_ZERO_ENTRY && xas_load(&state) == old)
		old = NULL;
	found = __xa_cmpxchg(xa, index, old, entry, gfp);
	xa_unlock(xa);
	return found;
}
#define xa_cmpxchg rb_xa_cmpxchg

/* The index may be part of the entry, which others can see once the lock is free. */
static inline int xa_alloc_cyclic(struct xarray *xa, u32 *id, void *entry, struct xa_limit limit,
				  u32 *next, gfp_t gfp)
{
	int err, wrapped = 0;

	xa_lock(xa);
	*id = max(*next, limit.min);
	err = *id > limit.max ? -ENOSPC : __xa_alloc(xa, id, limit.max, entry, gfp);
	if (err == -ENOSPC && *next > limit.min) {
		*id = limit.min;
		err = __xa_alloc(xa, id, limit.max, entry, gfp);
		wrapped = 1;
	}
	if (!err)
		*next = *id + 1;
	xa_unlock(xa);
	return rb_xa_error(err) ?: wrapped;
}

#define xa_alloc(xa, id, entry, limit, gfp) xa_alloc_cyclic(xa, id, entry, limit, &(u32){ 0 }, gfp)
#endif

#endif
