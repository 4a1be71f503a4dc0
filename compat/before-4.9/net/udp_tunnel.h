/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_NET_UDP_TUNNEL_H
#define RB_BEFORE_4_9_NET_UDP_TUNNEL_H

#include_next <net/udp_tunnel.h>

#define UDP_TUNNEL_TYPE_VXLAN 0

struct udp_tunnel_info {
	unsigned short type;
	sa_family_t sa_family;
	__be16 port;
};

#ifdef HAVE_NDO_UDP_TUNNEL_ADD
#include_next <net/vxlan.h>

/* This core announces only VXLAN's ports, and by other callbacks. */
#define udp_tunnel_get_rx_info vxlan_get_rx_port

static inline void rb_tunnel_announced(struct net_device *dev, struct udp_tunnel_info *ti);

static inline void rb_vxlan_announced(struct net_device *dev, sa_family_t family, __be16 port)
{
	rb_tunnel_announced(dev, &(struct udp_tunnel_info){ UDP_TUNNEL_TYPE_VXLAN, family, port });
}
#endif

#endif
