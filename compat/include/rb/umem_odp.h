/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_UMEM_ODP_H
#define RB_RB_UMEM_ODP_H

/*
 * The part of rdma/ib_umem_odp.h for a core that watches a process's memory by itself, and tells
 * the device's driver. A umem has no notifier there, so it stands for its own.
 */
#include <linux/mmu_notifier.h>
#include <linux/sched/mm.h>
#include <rb/thunk.h>
#include <rdma/uverbs_ioctl.h>

#ifndef HAVE_MMU_INTERVAL_NOTIFIER
struct mmu_interval_notifier;

struct mmu_interval_notifier_ops {
	bool (*invalidate)(struct mmu_interval_notifier *, const struct mmu_notifier_range *,
			   unsigned long);
};
#endif

#define rb_umem_odp_of(notifier) ((struct ib_umem_odp *)(notifier))
/* The core counts invalidations around its call. */
#define mmu_interval_set_seq(notifier, sequence) ((void)(sequence))

#define RB_ODP_NOTIFIER(ops)                                                                 \
	static void rb_invalidate_range(struct ib_umem_odp *odp, unsigned long from,         \
					unsigned long to)                                    \
	{                                                                                    \
		struct mmu_notifier_range range = { .start = from,                           \
						    .end = to,                               \
						    .flags = MMU_NOTIFIER_RANGE_BLOCKABLE }; \
                                                                                             \
		(ops).invalidate((struct mmu_interval_notifier *)odp, &range, 0);            \
	}                                                                                    \
	RB_NO_THUNK

/* It is in the table that a device gets if it can page. */
#define RB_IS_advise_mr RB_JOINED(advise_mr)
#define RB_THUNK_advise_mr(name, f, table) .invalidate_range = rb_invalidate_range

/* The core follows udata to the context, whose regions share one notifier. The kernel has none. */
#define rb_udata_of(pd)                                                                           \
	(&(struct uverbs_attr_bundle){ .context = (pd)->uobject ? (pd)->uobject->context : NULL } \
		  .driver_udata)
#define rb_umem_odp_get(pd, ibdev, address, size, access, ops) \
	ib_umem_odp_get(rb_udata_of(pd), address, size, access)
#define rb_umem_odp_alloc_implicit(pd, ibdev, access) \
	ib_umem_odp_alloc_implicit(rb_udata_of(pd), access)

/* A fault may come after its process has ended, and 5.4 would then watch memory that is gone. */
static inline struct ib_umem_odp *rb_umem_odp_alloc_child(struct ib_umem_odp *root,
							  unsigned long address, size_t size)
{
	struct ib_umem_odp *child;

	if (!mmget_not_zero(root->umem.owning_mm))
		return ERR_PTR(-EFAULT);
	child = ib_umem_odp_alloc_child(root, address, size);
	mmput(root->umem.owning_mm);
	return child;
}
#define ib_umem_odp_alloc_child(root, address, size, ops) \
	rb_umem_odp_alloc_child(root, address, size)

/*
 * Returns the number of pages, with the umem locked, or an error. The core cannot look at a page
 * without faulting it in. So without @fault nothing is added, and the device asks for the rest.
 */
static inline int ib_umem_odp_map_dma_and_lock(struct ib_umem_odp *odp, u64 address, u64 size,
					       u64 access, bool fault)
{
	u64 page = BIT_ULL(odp->page_shift);
	int pages = (ALIGN(address + size, page) - ALIGN_DOWN(address, page)) >> odp->page_shift;
	int mapped, sequence;

	if (address < ib_umem_start(odp) || address + size > ib_umem_end(odp))
		return -EFAULT;
	do {
		sequence = smp_load_acquire(&odp->notifiers_seq);
		mapped = fault ? ib_umem_odp_map_dma_pages(odp, address, size, access, sequence) :
				 pages;
		if (mapped != pages && mapped != -EAGAIN)
			return mapped < 0 ? mapped : -EFAULT;
		mutex_lock(&odp->umem_mutex);
		if (!fault || (mapped == pages && !ib_umem_mmu_notifier_retry(odp, sequence)))
			return pages;
		mutex_unlock(&odp->umem_mutex);
	} while (!READ_ONCE(odp->notifiers_count) ||
		 wait_for_completion_timeout(&odp->notifier_completion, HZ));
	return -EAGAIN;
}

#endif
