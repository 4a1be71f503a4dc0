/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_XDP_SOCK_DRV_H
#define RB_NET_XDP_SOCK_DRV_H

#include_next <net/xdp_sock_drv.h>

#ifndef HAVE_XSK_BUFF_POOL
#include <rb/xsk_absent.h>
#endif

#ifndef HAVE_XDP_METADATA_OPS
/* No room is needed: see rb_xdp_hint_set(). */
#define XSK_CHECK_PRIV_TYPE(type) ((void)0)
#endif

#if defined(HAVE_XSK_TX_METADATA) && !defined(HAVE_XSK_METADATA_OPTIONS)
static inline struct xsk_tx_metadata *rb_xsk_buff_get_metadata(struct xsk_buff_pool *pool, u64 addr,
							       u32 options)
{
	return options & XDP_TX_METADATA ? xsk_buff_get_metadata(pool, addr) : NULL;
}
/* A baseline from before the change gives no options, and means "always". */
#define rb_xsk_first_three(pool, addr, options, ...) rb_xsk_buff_get_metadata(pool, addr, options)
#define xsk_buff_get_metadata(...) rb_xsk_first_three(__VA_ARGS__, XDP_TX_METADATA)
#endif

#ifdef HAVE_DMA_DEV_NEED_SYNC
#define rb_xsk_need_sync(pool, dev) dma_dev_need_sync(dev)
#else
#define rb_xsk_need_sync(pool, dev) ((pool)->dma_need_sync)
#ifdef HAVE_XSK_BUFF_POOL
#define xsk_buff_dma_sync_for_cpu(buff) \
	xsk_buff_dma_sync_for_cpu(buff, container_of(buff, struct xdp_buff_xsk, xdp)->pool)
#endif
#endif

#ifndef XDP_UMEM_MIN_CHUNK_SHIFT
#define XDP_UMEM_MIN_CHUNK_SHIFT 11
#endif
#ifndef XDP_UMEM_MIN_CHUNK_SIZE
#define XDP_UMEM_MIN_CHUNK_SIZE (1 << XDP_UMEM_MIN_CHUNK_SHIFT)
#endif

#ifndef HAVE_XSK_BUFF_ALLOC_BATCH
static inline u32 xsk_buff_alloc_batch(struct xsk_buff_pool *pool, struct xdp_buff **buffers,
				       u32 count)
{
	u32 done;

	/* As there, the entries beyond the last new buffer keep their values. */
	for (done = 0; done < count; done++) {
		struct xdp_buff *buffer = xsk_buff_alloc(pool);

		if (!buffer)
			break;
		buffers[done] = buffer;
	}
	return done;
}

#define xsk_buff_set_size(xdp, size) ((xdp)->data_end = (xdp)->data + (size))
#endif

#endif
