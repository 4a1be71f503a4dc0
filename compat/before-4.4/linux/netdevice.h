/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_NETDEVICE_H
#define RB_BEFORE_4_4_LINUX_NETDEVICE_H

#include_next <linux/netdevice.h>

#include <linux/if_bonding.h>
#include <linux/if_link.h>
#include <linux/pkt_sched.h>
#include <linux/random.h>

#define RB_MEMBER_dev_port RB_CALLED(dev_id)

typedef u16 (*select_queue_fallback_t)(struct net_device *, struct sk_buff *);

#define alloc_netdev_mqs(size, name, naming, setup, tx, rx) \
	alloc_netdev_mqs(size, name, setup, tx, rx)
#define napi_complete_done(napi, done) napi_complete(napi)
#define dev_consume_skb_any dev_kfree_skb_any
#define netdev_xmit_more() false
#define netdev_txq_bql_enqueue_prefetchw(queue) ((void)(queue))
#define netdev_txq_bql_complete_prefetchw(queue) ((void)(queue))
#define netdev_rss_key_fill get_random_bytes
#define netif_carrier_event linkwatch_fire_event
#define netdev_notifier_info_to_dev(info) ((struct net_device *)(info))

/* The kernel has no such request, and sends no such events. */
#define SIOCGHWTSTAMP 0x89b1
#define NETDEV_RESEND_IGMP 0x16
#define NETDEV_BONDING_INFO 0x19

struct netdev_bonding_info {
	ifslave slave;
	ifbond master;
};

struct netdev_notifier_bonding_info {
	struct netdev_bonding_info bonding_info;
};

struct netdev_phys_item_id {
	u8 id[32], id_len;
};

/* A driver cannot be asked about each packet, so it is given no tunnel's to offload. */
static inline int rb_register_without_tunnels(struct net_device *dev)
{
	dev->features &= ~NETIF_F_GSO_UDP_TUNNEL;
	dev->hw_features &= ~NETIF_F_GSO_UDP_TUNNEL;
	dev->vlan_features &= ~NETIF_F_GSO_UDP_TUNNEL;
	dev->hw_enc_features = 0;
	return register_netdev(dev);
}
#define register_netdev rb_register_without_tunnels

#endif
