/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RDMA_IB_UMEM_H
#define RB_BEFORE_4_4_RDMA_IB_UMEM_H

#include_next <rdma/ib_umem.h>

/* This core keeps a region's pages in a list of chunks. The drivers get one table of their addresses. */
#include <linux/slab.h>

struct rb_umem {
	struct ib_umem *core;
	struct ib_ucontext *context;
	unsigned long address;
	size_t length;
	struct sg_table sg_head;
	int nmap, npages, writable;
};

static inline int rb_join_chunks(struct rb_umem *umem)
{
	struct ib_umem_chunk *chunk;
	struct scatterlist *to;
	int i, err;

	list_for_each_entry(chunk, &umem->core->chunk_list, list)
		umem->nmap += chunk->nmap;
	umem->npages = umem->nmap;
	err = sg_alloc_table(&umem->sg_head, umem->nmap, GFP_KERNEL);
	if (err)
		return err;
	to = umem->sg_head.sgl;
	list_for_each_entry(chunk, &umem->core->chunk_list, list) {
		for (i = 0; i < chunk->nmap; i++, to = sg_next(to)) {
			sg_dma_address(to) = sg_dma_address(&chunk->page_list[i]);
			sg_dma_len(to) = sg_dma_len(&chunk->page_list[i]);
		}
	}
	return 0;
}

static inline struct rb_umem *rb_3_10_umem_get(struct ib_ucontext *context, unsigned long address,
					       size_t size, int access, int dmasync)
{
	struct ib_umem *core = ib_umem_get(context, address, size, access, dmasync);
	struct rb_umem *umem;

	if (IS_ERR(core))
		return ERR_CAST(core);
	umem = kmalloc(sizeof(*umem), GFP_KERNEL);
	if (umem) {
		*umem = (struct rb_umem){ core, context, address, size,
					  .writable = core->writable };
		if (!rb_join_chunks(umem))
			return umem;
	}
	kfree(umem);
	ib_umem_release(core);
	return ERR_PTR(-ENOMEM);
}

static inline void rb_3_10_umem_release(struct rb_umem *umem)
{
	sg_free_table(&umem->sg_head);
	ib_umem_release(umem->core);
	kfree(umem);
}

#define ib_umem rb_umem
#define ib_umem_get rb_3_10_umem_get
#define ib_umem_release rb_3_10_umem_release
#define ib_umem_offset(umem) ((umem)->address & ~PAGE_MASK)

#endif
