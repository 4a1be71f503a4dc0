/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_NET_PAGE_POOL_H
#define RB_BEFORE_4_19_NET_PAGE_POOL_H

#include_next <net/page_pool.h>

/* A pool that maps nothing, and keeps no page: each comes from the allocator, and goes back there. */
#include <linux/dma-mapping.h>
#include <linux/mm.h>
#include <linux/slab.h>

#define PP_FLAG_DMA_MAP 1

struct page_pool_params {
	unsigned int flags, order, pool_size;
	int nid;
	struct device *dev;
	enum dma_data_direction dma_dir;
};

struct page_pool {
	struct page_pool_params p;
};

static inline struct page_pool *page_pool_create(const struct page_pool_params *params)
{
	if (params->flags)
		return ERR_PTR(-EINVAL);
	return kmemdup(params, sizeof(*params), GFP_KERNEL) ?: ERR_PTR(-ENOMEM);
}

static inline void page_pool_destroy(struct page_pool *pool)
{
	kfree(pool);
}

static inline struct page *page_pool_dev_alloc_pages(struct page_pool *pool)
{
	return alloc_pages_node(pool->p.nid, GFP_ATOMIC | __GFP_NOWARN | __GFP_COMP, pool->p.order);
}

#define __page_pool_put_page(pool, page, direct) put_page(page)
#define page_pool_recycle_direct(pool, page) put_page(page)

#endif
