/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_IDR_H
#define RB_LINUX_IDR_H

#include_next <linux/idr.h>

#ifndef HAVE_IDA_ALLOC
#define ida_alloc(ida, gfp) ida_simple_get(ida, 0, 0, gfp)
#define ida_alloc_range(ida, first, last, gfp) \
	ida_simple_get(ida, first, (last) < INT_MAX ? (last) + 1 : 0, gfp)
#define ida_alloc_max(ida, last, gfp) ida_alloc_range(ida, 0, last, gfp)
#define ida_free ida_simple_remove
#endif

#ifndef HAVE_IDR_ALLOC_U32
/* This IDR ends at INT_MAX. */
static inline int idr_alloc_u32(struct idr *idr, void *entry, u32 *id, unsigned long last,
				gfp_t gfp)
{
	int got = *id > INT_MAX ? -ENOSPC :
				  idr_alloc(idr, entry, *id, last < INT_MAX ? last + 1 : 0, gfp);

	if (got < 0)
		return got;
	*id = got;
	return 0;
}

static inline void *idr_get_next_ul(struct idr *idr, unsigned long *id)
{
	int next = *id;
	void *entry = *id > INT_MAX ? NULL : idr_get_next(idr, &next);

	if (entry)
		*id = next;
	return entry;
}

static inline void *rb_idr_remove(struct idr *idr, int id)
{
	void *entry = idr_find(idr, id);

	if (entry)
		idr_remove(idr, id);
	return entry;
}
#define idr_remove rb_idr_remove
#ifndef IDR_RT_MARKER
#define ida_is_empty(ida) idr_is_empty(&(ida)->idr)
#endif
#endif

#ifndef idr_for_each_entry_continue_ul
#define idr_for_each_entry_continue_ul(idr, entry, unused, id) \
	for ((void)sizeof(unused); (entry = idr_get_next_ul(idr, &(id))); (id)++)
#endif

#endif
