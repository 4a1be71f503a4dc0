/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_XDP_BUFF_H
#define RB_RB_XDP_BUFF_H

/* The part of net/xdp.h that builds buffers, and turns frames into skbs. */
#include <linux/skbuff.h>

#ifdef HAVE_XDP_FRAME_SZ
#define rb_xdp_frame_size(xdp) ((xdp)->frame_sz)
#else
/* Only AF_XDP's own buffers use the handle. */
#define rb_xdp_frame_size(xdp) ((xdp)->handle)

static inline struct skb_shared_info *xdp_get_shared_info_from_buff(struct xdp_buff *xdp)
{
	return xdp->data_hard_start + rb_xdp_frame_size(xdp) -
	       SKB_DATA_ALIGN(sizeof(struct skb_shared_info));
}

/* For frames with fragments, of which there are none. */
#define xdp_get_shared_info_from_frame(frame) NULL
#endif

#ifndef HAVE_XDP_CONVERT_BUFF
#define xdp_convert_buff_to_frame convert_to_xdp_frame
#endif

#ifndef HAVE_XDP_INIT_BUFF
static inline void xdp_init_buff(struct xdp_buff *xdp, u32 frame_sz, struct xdp_rxq_info *rxq)
{
	rb_xdp_frame_size(xdp) = frame_sz;
	xdp->rxq = rxq;
}

static inline void xdp_prepare_buff(struct xdp_buff *xdp, void *start, int headroom, int length,
				    bool has_meta)
{
	xdp->data_hard_start = start;
	xdp->data = start + headroom;
	xdp->data_end = xdp->data + length;
	xdp->data_meta = xdp->data + !has_meta;
}
#endif

#ifndef HAVE_XDP_BUILD_SKB_FROM_FRAME
/* A copy, since not every driver of this kernel leaves an skb's room behind its frames. */
#define xdp_build_skb_from_frame(frame, dev)                                  \
	({                                                                    \
		struct sk_buff *rb_skb = netdev_alloc_skb(dev, (frame)->len); \
                                                                              \
		if (rb_skb) {                                                 \
			skb_put_data(rb_skb, (frame)->data, (frame)->len);    \
			rb_skb->protocol = eth_type_trans(rb_skb, dev);       \
			xdp_return_frame(frame);                              \
		}                                                             \
		rb_skb;                                                       \
	})
#endif

#ifdef HAVE_XDP_FRAGS
#define rb_xdp_begin_frags xdp_get_shared_info_from_buff
#define rb_xdp_frags_size(info) ((info)->xdp_frags_size)
#define rb_xdp_prog_takes_frags(prog) ((prog)->aux->xdp_has_frags)
#else
/*
 * No program or frame has fragments, but mlx5 collects those of any large packet in an XDP buffer.
 * Their state lies in a field that build_skb() leaves alone, and that only a sender uses.
 */
struct rb_xdp_frags {
	u32 size : 30, present : 1, pfmemalloc : 1;
};

#define rb_xdp_frags(info) ((struct rb_xdp_frags *)&(info)->destructor_arg)
#define rb_xdp_frags_of(xdp) rb_xdp_frags(xdp_get_shared_info_from_buff(xdp))
#define rb_xdp_frags_size(info) (rb_xdp_frags(info)->size)
#define rb_xdp_prog_takes_frags(prog) false

static inline struct skb_shared_info *rb_xdp_begin_frags(struct xdp_buff *xdp)
{
	*rb_xdp_frags_of(xdp) = (struct rb_xdp_frags){};
	return xdp_get_shared_info_from_buff(xdp);
}

#define xdp_buff_has_frags(xdp) ((bool)rb_xdp_frags_of(xdp)->present)
#define xdp_buff_set_frags_flag(xdp) (rb_xdp_frags_of(xdp)->present = 1)
#define xdp_buff_is_frag_pfmemalloc(xdp) ((bool)rb_xdp_frags_of(xdp)->pfmemalloc)
#define xdp_buff_set_frag_pfmemalloc(xdp) (rb_xdp_frags_of(xdp)->pfmemalloc = 1)
#define xdp_frame_has_frags(frame) false

static inline void xdp_update_skb_shared_info(struct sk_buff *skb, u8 count, unsigned int size,
					      unsigned int truesize, bool pfmemalloc)
{
	skb_shinfo(skb)->nr_frags = count;
	skb->len += size;
	skb->data_len += size;
	skb->truesize += truesize;
	skb->pfmemalloc |= pfmemalloc;
}
#endif

#endif
