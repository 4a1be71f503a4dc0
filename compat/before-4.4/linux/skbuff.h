/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_SKBUFF_H
#define RB_BEFORE_4_4_LINUX_SKBUFF_H

#include_next <linux/skbuff.h>

enum pkt_hash_types {
	PKT_HASH_TYPE_L3,
	PKT_HASH_TYPE_L4,
};

static inline void skb_set_hash(struct sk_buff *skb, u32 hash, enum pkt_hash_types type)
{
	skb->rxhash = hash;
	skb->l4_rxhash = type == PKT_HASH_TYPE_L4;
}

#define skb_clear_hash(skb) skb_set_hash(skb, 0, PKT_HASH_TYPE_L3)
#define skb_get_hash skb_get_rxhash
#define dev_alloc_pages(order) \
	alloc_pages(GFP_ATOMIC | __GFP_NOWARN | __GFP_COLD | __GFP_COMP, order)
/* linux/netdevice.h has switched off the feature that leads there. */
#define RB_MEMBER_csum_level RB_NOWHERE(u8)

#define dev_alloc_page() dev_alloc_pages(0)

#endif
