/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_SKBUFF_H
#define RB_LINUX_SKBUFF_H

#include_next <linux/skbuff.h>

#ifndef HAVE_SKB_FRAG_OFF
#define skb_frag_off(frag) ((frag)->page_offset)
#define skb_frag_off_set(frag, offset) ((frag)->page_offset = (offset))
#endif

#ifndef HAVE_SKB_FRAG_FILL_PAGE_DESC
static inline void skb_frag_fill_page_desc(skb_frag_t *frag, struct page *page, int off, int size)
{
	__skb_frag_set_page(frag, page);
	skb_frag_off_set(frag, off);
	skb_frag_size_set(frag, size);
}
#endif

#ifndef HAVE_SKB_IS_DECRYPTED
#ifdef CONFIG_TLS_DEVICE
#define skb_is_decrypted(skb) ((bool)(skb)->decrypted)
#else
#define skb_is_decrypted(skb) false
#endif
#endif

#ifndef HAVE_NAPI_BUILD_SKB
#define napi_build_skb build_skb
#endif

#ifndef HAVE_SKB_FRAG_UNREF_RECYCLE
#define __skb_frag_unref(frag, recycle) __skb_frag_unref(frag)
#endif

#ifndef HAVE_SKB_IS_GSO_TCP
#define skb_is_gso_tcp(skb) ((bool)(skb_shinfo(skb)->gso_type & (SKB_GSO_TCPV4 | SKB_GSO_TCPV6)))
#endif

#ifndef HAVE_SKB_COALESCE_RX_FRAG
static inline void skb_coalesce_rx_frag(struct sk_buff *skb, int index, int size,
					unsigned int truesize)
{
	skb_frag_size_add(&skb_shinfo(skb)->frags[index], size);
	skb->len += size;
	skb->data_len += size;
	skb->truesize += truesize;
}
#endif

#endif
