/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_UMEM_BLOCKS_H
#define RB_RB_UMEM_BLOCKS_H

/*
 * The part of rdma/ib_umem.h for a umem that does not keep the address that the device sees. Within
 * any page size that fits, that address agrees with the bus address, so blocks are counted by this.
 * The list may have several entries for one block.
 */
#define rb_umem_iova(umem) ((umem)->address)

#ifdef HAVE_IB_ODP_CHILDREN
#include <rdma/ib_umem_odp.h>

/* A macro, since that header may be the one that is including us. */
#define rb_umem_demand_size(umem) ((umem)->is_odp ? BIT(to_ib_umem_odp(umem)->page_shift) : 0)
#define rb_umem_has_list(umem) (!(umem)->is_odp)
#else
#define rb_umem_demand_size(umem) 0
#define rb_umem_has_list(umem) true
#endif

/* The smallest of @sizes that takes as few blocks as any, or 0 if none fits. */
static inline unsigned long rb_umem_page_size(struct ib_umem *umem, unsigned long sizes, u64 iova)
{
	u64 span = iova ^ (iova + umem->length - 1), at = iova - ib_umem_offset(umem);
	u64 odd, end = sg_dma_address(umem->sg_head.sgl);
	struct scatterlist *sg;
	int i;

	sizes &= PAGE_MASK;
	odd = span >> 63 ? 0 : sizes & -BIT_ULL(fls64(span));
	for_each_sg(umem->sg_head.sgl, sg, umem->nmap, i)
	{
		odd |= sg_dma_address(sg) - at;
		if (sg_dma_address(sg) != end)
			odd |= at;
		end = sg_dma_address(sg) + sg_dma_len(sg);
		at += sg_dma_len(sg);
	}
	sizes &= odd ^ (odd - 1);
	return sizes ? BIT(__fls(sizes)) : 0;
}

#define ib_umem_find_best_pgsz(umem, sizes, iova)                        \
	(rb_umem_has_list(umem) ? rb_umem_page_size(umem, sizes, iova) : \
				  (sizes)&rb_umem_demand_size(umem))

static inline size_t ib_umem_num_dma_blocks(struct ib_umem *umem, unsigned long size)
{
	u64 start = umem->address;

	if (rb_umem_has_list(umem))
		start = sg_dma_address(umem->sg_head.sgl) + ib_umem_offset(umem);
	return ((start & (size - 1)) + umem->length + size - 1) >> __ffs(size);
}

struct rb_block_iter {
	struct scatterlist *sg;
	unsigned int entries;
	u64 offset, mask;
};

static inline void rb_next_block(struct rb_block_iter *at)
{
	at->offset += (~(sg_dma_address(at->sg) + at->offset) & at->mask) + 1;
	while (at->entries && at->offset >= sg_dma_len(at->sg)) {
		at->offset -= sg_dma_len(at->sg);
		at->sg = sg_next(at->sg);
		at->entries--;
	}
}

#define ib_block_iter rb_block_iter
#define rdma_block_iter_dma_address(at) ((sg_dma_address((at)->sg) + (at)->offset) & ~(at)->mask)
#define rdma_umem_for_each_dma_block(umem, at, size)                                           \
	for (*(at) = (struct rb_block_iter){ (umem)->sg_head.sgl, (umem)->nmap, 0, (size)-1 }; \
	     (at)->entries; rb_next_block(at))

#endif
