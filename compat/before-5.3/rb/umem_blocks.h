/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_UMEM_BLOCKS_H
#define RB_RB_UMEM_BLOCKS_H

/* The part of rdma/ib_umem.h for a core with no iterator. Its lists hold whole pages. */
struct ib_block_iter {
	struct scatterlist *sg;
	unsigned int left, offset;
};

static inline void rb_next_block(struct ib_block_iter *at, unsigned long size)
{
	at->offset += size;
	if (at->offset >= sg_dma_len(at->sg))
		*at = (struct ib_block_iter){ sg_next(at->sg), at->left - 1 };
}

#define rdma_for_each_block(list, at, entries, size) \
	for (*(at) = (struct ib_block_iter){ list, entries }; (at)->left; rb_next_block(at, size))
#define rdma_block_iter_dma_address(at) (sg_dma_address((at)->sg) + (at)->offset)

#endif
