/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_NETDEVICE_H
#define RB_BEFORE_4_9_LINUX_NETDEVICE_H

#include_next <linux/netdevice.h>

#define NETIF_F_CSUM_MASK NETIF_F_ALL_CSUM
#define netif_tx_napi_add netif_napi_add
#define TC_SETUP_MQPRIO 0
#define XDP_SETUP_PROG 0
#define rb_core_detach_xdp(dev) ((void)0)
#define RB_MEMBER_vlan_proto RB_NOWHERE(__be16)

/* The device leaves a tunnel's own checksum to partial segmentation, which this kernel lacks. */
#define NETIF_F_GSO_PARTIAL 0
#undef NETIF_F_GSO_UDP_TUNNEL_CSUM
#define NETIF_F_GSO_UDP_TUNNEL_CSUM 0
#define RB_MEMBER_gso_partial_features RB_NOWHERE(netdev_features_t)

/* A bit that the core does not use. */
#define NAPI_STATE_NO_BUSY_POLL (BITS_PER_LONG - 2)

#ifdef CONFIG_NET_RX_BUSY_POLL
/* For a socket to poll a queue, the driver lists its NAPI, marks each packet, and has a callback. */
static inline void rb_napi_add_listed(struct net_device *dev, struct napi_struct *napi,
				      int (*poll)(struct napi_struct *, int), int weight)
{
	netif_napi_add(dev, napi, poll, weight);
	if (!test_bit(NAPI_STATE_NO_BUSY_POLL, &napi->state))
		napi_hash_add(napi);
}
#define netif_napi_add rb_napi_add_listed

#define napi_gro_frags(napi) ((napi)->skb->napi_id = (napi)->napi_id, napi_gro_frags(napi))
#define napi_gro_receive(napi, skb) ((skb)->napi_id = (napi)->napi_id, napi_gro_receive(napi, skb))

static inline int rb_busy_poll(struct napi_struct *napi)
{
	const int budget = 8;
	int done;

	if (!napi_schedule_prep(napi))
		return 0;
	done = napi->poll(napi, budget);
	if (done == budget) {
		napi_complete_done(napi, done);
		napi_schedule(napi);
	}
	return done;
}
#else
#define napi_hash_del(napi) ((void)0)
#endif

/* A poll arms its queue after it has let go of the NAPI, and the driver is about to free that queue. */
#define netif_napi_del(napi) (napi_hash_del(napi), netif_napi_del(napi), synchronize_net())

#endif
