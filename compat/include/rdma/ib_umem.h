/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_UMEM_H
#define RB_RDMA_IB_UMEM_H

#include_next <rdma/ib_umem.h>

#include <rdma/ib_verbs.h>

#ifndef HAVE_IB_UMEM_CHECK_REREG
/* Pages that were pinned read-only must not become writable without being pinned again. */
static inline int ib_umem_check_rereg(struct ib_umem *umem, int flags, int access)
{
	bool same_pages = umem && !(flags & IB_MR_REREG_TRANS);
	bool to_writable = (flags & IB_MR_REREG_ACCESS) && ib_access_writable(access);

	return same_pages && to_writable && !umem->writable ? -EACCES : 0;
}
#endif

#ifdef HAVE_IB_REREG_RETURNS_MR
#define rb_free_mr kfree
#else
/* A page size that marks an MR whose memory the core still uses: see rb/verbs_rereg.h. */
#define RB_MR_HANDLE UINT_MAX
#define rb_free_mr(mr) kfree((mr)->page_size == RB_MR_HANDLE ? NULL : (mr))
#endif

#ifndef HAVE_IB_UMEM_DMABUF_REVOKE
#define ib_umem_dmabuf_get_pinned_with_dma_device(...) ERR_PTR(-EOPNOTSUPP)
/* Nothing was pinned that way, so nothing can be left to revoke. */
#define ib_umem_dmabuf_revoke(umem) WARN_ON_ONCE(umem)
#endif

#ifdef HAVE_IB_UMEM_SGT_APPEND
#define rb_umem_sgt(umem) ((umem)->sgt_append.sgt)
#elif defined(HAVE_IB_DEVICE_OPS)
/* The old core leaves the number of mapped entries out of the table. */
#define rb_umem_sgt(umem) ((struct sg_table){ (umem)->sg_head.sgl, (umem)->nmap, (umem)->sg_nents })
#endif

#ifdef HAVE_IB_UMEM_IOVA
#define rb_umem_iova(umem) ((umem)->iova)
#else
#include <rb/umem_blocks.h>
#endif

#if !defined(HAVE_IB_UMEM_FIND_BEST_PGOFF) && defined(HAVE_IB_UMEM_IOVA)
#include <rdma/ib_umem_odp.h>

/*
 * The old call takes the empty table of an on-demand umem to fit any size, and warns if it may not
 * fall back to pages. A macro, since that header may be the one that is including us.
 */
#define ib_umem_find_best_pgsz(umem, sizes, address)                                           \
	({                                                                                     \
		struct ib_umem *rb_umem = (umem);                                              \
		unsigned long rb_sizes = (sizes);                                              \
                                                                                               \
		rb_umem->iova = (address);                                                     \
		if (rb_umem->is_odp)                                                           \
			rb_sizes &= BIT(to_ib_umem_odp(rb_umem)->page_shift);                  \
		else if (rb_sizes & PAGE_SIZE)                                                 \
			rb_sizes = (ib_umem_find_best_pgsz)(rb_umem, rb_sizes, rb_umem->iova); \
		else                                                                           \
			rb_sizes = 0;                                                          \
		rb_sizes;                                                                      \
	})
#endif

#ifndef HAVE_IB_UMEM_FIND_BEST_PGOFF
static inline dma_addr_t rb_umem_first_byte(struct ib_umem *umem)
{
	return sg_dma_address(rb_umem_sgt(umem).sgl) + ib_umem_offset(umem);
}

#define ib_umem_dma_offset(umem, size) ((unsigned long)(rb_umem_first_byte(umem) & ((size)-1)))
#define ib_umem_find_best_pgoff(umem, sizes, offsets) \
	ib_umem_find_best_pgsz(umem, sizes, rb_umem_first_byte(umem) & (offsets))
#endif

#if !defined(HAVE_IB_UMEM_GET_DEVICE) && defined(HAVE_IB_DEVICE_OPS)
#include <rdma/uverbs_ioctl.h>

/* Not every caller has udata at hand. The core only follows it to a context's device. */
static inline struct ib_umem *rb_ib_umem_get(struct ib_device *ibdev, unsigned long address,
					     size_t size, int access)
{
	struct uverbs_attr_bundle attrs = { .context =
						    kzalloc(sizeof(*attrs.context), GFP_KERNEL) };
	struct ib_umem *umem;

	if (!attrs.context)
		return ERR_PTR(-ENOMEM);
	attrs.context->device = ibdev;
#ifdef HAVE_IB_UMEM_GET_DMASYNC
	umem = ib_umem_get(&attrs.driver_udata, address, size, access, 0);
#else
	umem = ib_umem_get(&attrs.driver_udata, address, size, access);
#endif
	if (!IS_ENABLED(HAVE_IB_UMEM_CONTEXT) || IS_ERR(umem))
		kfree(attrs.context);
	return umem;
}
#define ib_umem_get rb_ib_umem_get

#ifdef HAVE_IB_UMEM_CONTEXT
static inline void rb_ib_umem_release(struct ib_umem *umem)
{
	struct ib_ucontext *ours = umem && !umem->is_odp ? umem->context : NULL;

	ib_umem_release(umem);
	kfree(ours);
}
#define ib_umem_release rb_ib_umem_release
#endif
#endif

#ifndef HAVE_IB_UMEM_GET_VA
#define ib_umem_get_va ib_umem_get
#endif

#ifdef HAVE_IB_UMEM_DMABUF
#define rb_umem_is_dmabuf(umem) ((umem)->is_dmabuf)
#else
/* These let the callback compile. Nothing calls it. */
struct ib_umem_dmabuf {
	struct ib_umem umem;
	struct dma_buf_attachment *attach;
	struct sg_table *sgt;
	void *private;
};

#define rb_umem_is_dmabuf(umem) ((void)(umem), false)
#define to_ib_umem_dmabuf(base) container_of(base, struct ib_umem_dmabuf, umem)
#define ib_umem_dmabuf_get(...) ERR_PTR(-EOPNOTSUPP)
#define ib_umem_dmabuf_map_pages(umem) (-EOPNOTSUPP)
#define ib_umem_dmabuf_unmap_pages(umem) WARN_ON_ONCE(umem)
#endif

#ifdef HAVE_IB_UMEM_DMABUF_PINNED
#define rb_umem_dmabuf_pinned(umem) ((umem)->pinned)
#else
#define rb_umem_dmabuf_pinned(umem) false
#define ib_umem_dmabuf_get_pinned(...) ERR_PTR(-EOPNOTSUPP)
#endif

/* 6.10's drivers expect the block iterator here, and stable releases have moved it. */
#include <rdma/iter.h>

#endif
