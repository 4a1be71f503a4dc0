/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_DMAPOOL_H
#define RB_BEFORE_4_4_LINUX_DMAPOOL_H

#include_next <linux/dmapool.h>

/* A pool does not tell its size. mlx4's only one is of mailboxes. */
#define dma_pool_zalloc(pool, gfp, handle)                                \
	({                                                                \
		void *rb_block = dma_pool_alloc(pool, gfp, handle);       \
                                                                          \
		rb_block ? memset(rb_block, 0, MLX4_MAILBOX_SIZE) : NULL; \
	})

#endif
