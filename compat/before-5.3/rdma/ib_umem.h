/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_3_RDMA_IB_UMEM_H
#define RB_BEFORE_5_3_RDMA_IB_UMEM_H

#include_next <rdma/ib_umem.h>

#include <rdma/ib_verbs.h>

#define rb_umem_sgt(umem) ((struct sg_table){ (umem)->sg_head.sgl, (umem)->nmap, (umem)->npages })

/* The core wants a context, for its device and for the process that the pages are charged to. */
static inline void rb_umem_context_free(struct ib_ucontext *context)
{
#ifdef HAVE_IB_UCONTEXT_TGID
	put_pid(context->tgid);
#endif
	kfree(context);
}

static inline struct ib_umem *rb_ib_umem_get(struct ib_device *ibdev, unsigned long address,
					     size_t size, int access)
{
	struct ib_ucontext *context;
	struct ib_umem *umem;

	if (access & IB_ACCESS_ON_DEMAND)
		return ERR_PTR(-EOPNOTSUPP);
	context = kzalloc(sizeof(*context), GFP_KERNEL);
	if (!context)
		return ERR_PTR(-ENOMEM);
	context->device = ibdev;
#ifdef HAVE_IB_UCONTEXT_TGID
	context->tgid = get_task_pid(current->group_leader, PIDTYPE_PID);
#endif
	umem = ib_umem_get(context, address, size, access, 0);
	if (IS_ERR(umem))
		rb_umem_context_free(context);
	return umem;
}
#undef ib_umem_get
#define ib_umem_get rb_ib_umem_get

/* The old call takes no NULL. */
static inline void rb_ib_umem_release(struct ib_umem *umem)
{
	struct ib_ucontext *context = umem ? umem->context : NULL;

	if (!context)
		return;
	ib_umem_release(umem);
	rb_umem_context_free(context);
}
#undef ib_umem_release
#define ib_umem_release rb_ib_umem_release

#endif
