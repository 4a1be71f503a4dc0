/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_BIG_TCP_H
#define RB_RB_BIG_TCP_H

#ifdef HAVE_IPV6_HOPOPT_JUMBO
/*
 * The kernel keeps the length of an IPv6 packet of over 64 KiB in a hop-by-hop option, which the
 * driver is to leave out. The baseline no longer does, so a device would copy it into each segment.
 */
#include <linux/netdevice.h>
#include <net/ipv6.h>

static inline int rb_strip_jumbo_option(struct sk_buff *skb)
{
	const unsigned int size = sizeof(struct hop_jumbo_hdr);
	int protocol = ipv6_has_hopopt_jumbo(skb);

	if (likely(!protocol))
		return 0;
	if (skb_cow_head(skb, 0))
		return -ENOMEM;
	ipv6_hdr(skb)->nexthdr = protocol;
	memmove(skb->data + size, skb->data, skb_network_offset(skb) + sizeof(struct ipv6hdr));
	__skb_pull(skb, size);
	skb_reset_mac_header(skb);
	skb->network_header += size;
	return 0;
}

#define RB_IS_ndo_start_xmit RB_THUNKED(ndo_start_xmit)
#define RB_THUNK_ndo_start_xmit(name, f, table)                              \
	static netdev_tx_t name(struct sk_buff *skb, struct net_device *dev) \
	{                                                                    \
		if (likely(!rb_strip_jumbo_option(skb)))                     \
			return f(skb, dev);                                  \
		dev_core_stats_tx_dropped_inc(dev);                          \
		dev_kfree_skb_any(skb);                                      \
		return NETDEV_TX_OK;                                         \
	}
#endif

#endif
