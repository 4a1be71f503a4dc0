/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_TLS_H
#define RB_NET_TLS_H

#include_next <net/tls.h>

#ifdef CONFIG_MLX5_EN_TLS
#ifndef HAVE_TLS_IS_SKB_OFFLOADED
#define tls_is_skb_tx_device_offloaded(skb) ((skb)->sk && tls_is_sk_tx_device_offloaded((skb)->sk))
#endif

#ifndef HAVE_TLS_RESYNC_ASYNC_ARG
static inline void rb_tls_resync_start(struct tls_offload_resync_async *state, __be32 seq, u16 len)
{
	atomic64_set(&state->req,
		     (u64)ntohl(seq) << 32 | (u64)len << 16 | RESYNC_REQ | RESYNC_REQ_ASYNC);
	state->loglen = 0;
	state->rcd_delta = 0;
}

static inline void rb_tls_resync_end(struct tls_offload_resync_async *state, __be32 seq)
{
	atomic64_set(&state->req, (u64)ntohl(seq) << 32 | RESYNC_REQ);
}

/* Earlier releases of the baseline pass the socket too. */
#define RB_TLS_RESYNC(old, new, first, ...) \
	__builtin_choose_expr(__same_type(first, struct sock *), old, new)(first, __VA_ARGS__)
#define tls_offload_rx_resync_async_request_start(...) \
	RB_TLS_RESYNC(tls_offload_rx_resync_async_request_start, rb_tls_resync_start, __VA_ARGS__)
#define tls_offload_rx_resync_async_request_end(...) \
	RB_TLS_RESYNC(tls_offload_rx_resync_async_request_end, rb_tls_resync_end, __VA_ARGS__)
#endif
#endif

#endif
