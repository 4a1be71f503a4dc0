/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_XSK_ABSENT_H
#define RB_RB_XSK_ABSENT_H

/*
 * These let mlx5's zero-copy AF_XDP compile for a kernel without buffer pools. The command that
 * sets up a pool is compiled out, so none of them is reached, and sockets fall back to copying.
 */
#include <net/xdp_sock.h>

struct xsk_buff_pool {
	u32 chunk_size;
	bool unaligned, dma_need_sync;
};

#define MEM_TYPE_XSK_BUFF_POOL MEM_TYPE_ZERO_COPY

#define rb_no_xsk(arguments...)            \
	({                                 \
		(void)sizeof((arguments)); \
		WARN_ON_ONCE(1);           \
		0;                         \
	})

#define xsk_buff_alloc(pool) ((void *)(long)rb_no_xsk(pool))
#define xsk_buff_raw_get_data(pool, address) ((void *)(long)rb_no_xsk(pool))
#define napi_if_scheduled_mark_missed(napi) rb_no_xsk(napi)
#define xsk_buff_can_alloc(pool, count) rb_no_xsk(pool)
#define xsk_buff_dma_sync_for_cpu(buff) rb_no_xsk(buff)
#define xsk_buff_free(buff) rb_no_xsk(buff)
#define xsk_buff_raw_dma_sync_for_device(pool, ...) rb_no_xsk(pool)
#define xsk_buff_raw_get_dma(pool, address) rb_no_xsk(pool)
#define xsk_buff_xdp_get_frame_dma(buff) rb_no_xsk(buff)
#define xsk_pool_dma_map(pool, dev, flags) (rb_no_xsk(dev) - EOPNOTSUPP)
#define xsk_pool_dma_unmap(pool, flags) ((void)rb_no_xsk(pool))
#define xsk_pool_get_chunk_size(pool) rb_no_xsk(pool)
#define xsk_pool_get_headroom(pool) rb_no_xsk(pool)
#define xsk_pool_set_rxq_info(pool, rxq) rb_no_xsk(pool)
#define xsk_set_rx_need_wakeup(pool) rb_no_xsk(pool)
#define xsk_set_tx_need_wakeup(pool) rb_no_xsk(pool)
#define xsk_clear_rx_need_wakeup(pool) rb_no_xsk(pool)
#define xsk_clear_tx_need_wakeup(pool) rb_no_xsk(pool)
#define xsk_uses_need_wakeup(pool) rb_no_xsk(pool)
#define xsk_tx_completed(pool, count) rb_no_xsk(pool)
#define xsk_tx_peek_desc(pool, desc) rb_no_xsk(pool)
#define xsk_tx_release(pool) rb_no_xsk(pool)

#endif
