/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_NET_PAGE_POOL_H
#define RB_BEFORE_4_19_NET_PAGE_POOL_H

#include_next <net/page_pool.h>

/*
 * A pool that maps its pages keeps some for reuse, as mlx5 itself did on this kernel. Only its
 * queue's poll touches them. Any other takes each page from the allocator, and gives it back there.
 */
#include <linux/dma-mapping.h>
#include <linux/mm.h>
#include <linux/slab.h>

#define PP_FLAG_DMA_MAP 1
#define PP_ALLOC_CACHE_REFILL 64

struct page_pool_params {
	unsigned int flags, order, pool_size;
	int nid;
	struct device *dev;
	enum dma_data_direction dma_dir;
};

struct page_pool {
	struct page_pool_params p;
	unsigned int count;
	struct page *kept[];
};

#define rb_pool_room(params) ((params)->flags & PP_FLAG_DMA_MAP ? 4 * PP_ALLOC_CACHE_REFILL : 0)

static inline struct page_pool *page_pool_create(const struct page_pool_params *params)
{
	struct page_pool *pool = kzalloc(struct_size(pool, kept, rb_pool_room(params)), GFP_KERNEL);

	if (!pool)
		return ERR_PTR(-ENOMEM);
	pool->p = *params;
	return pool;
}

static inline void rb_pool_free_page(struct page_pool *pool, struct page *page)
{
	if (pool->p.flags & PP_FLAG_DMA_MAP) {
		dma_unmap_page(pool->p.dev, page_private(page), PAGE_SIZE << pool->p.order,
			       pool->p.dma_dir);
		set_page_private(page, 0);
	}
	put_page(page);
}

static inline void page_pool_destroy(struct page_pool *pool)
{
	while (pool->count)
		rb_pool_free_page(pool, pool->kept[--pool->count]);
	kfree(pool);
}

static inline struct page *page_pool_dev_alloc_pages(struct page_pool *pool)
{
	struct page *page;
	dma_addr_t address;

	if (pool->count)
		return pool->kept[--pool->count];
	page = alloc_pages_node(pool->p.nid, GFP_ATOMIC | __GFP_NOWARN | __GFP_COMP, pool->p.order);
	if (!page || !(pool->p.flags & PP_FLAG_DMA_MAP))
		return page;
	address = dma_map_page(pool->p.dev, page, 0, PAGE_SIZE << pool->p.order, pool->p.dma_dir);
	if (dma_mapping_error(pool->p.dev, address)) {
		put_page(page);
		return NULL;
	}
	set_page_private(page, address);
	return page;
}

/* A mapped page comes here only with its last reference. */
static inline void __page_pool_put_page(struct page_pool *pool, struct page *page, bool direct)
{
	if (direct && pool->count < rb_pool_room(&pool->p) && !page_is_pfmemalloc(page))
		pool->kept[pool->count++] = page;
	else
		rb_pool_free_page(pool, page);
}

#define page_pool_recycle_direct(pool, page) __page_pool_put_page(pool, page, true)

#endif
