/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_UDP_TUNNEL_H
#define RB_NET_UDP_TUNNEL_H

#include_next <net/udp_tunnel.h>

#ifndef HAVE_UDP_TUNNEL_NIC_MAY_SLEEP
#define UDP_TUNNEL_NIC_INFO_MAY_SLEEP 0
#endif

/* A core that has this flag calls a driver without it under rcu_read_lock(). */
#define rb_udp_tunnel_flags(flags) ((flags) | UDP_TUNNEL_NIC_INFO_MAY_SLEEP)

#if defined(HAVE_UDP_TUNNEL_NIC) && defined(HAVE_NDO_UDP_TUNNEL_ADD)
/* The core fills its table only through these. A netdev that offloads tunnels checks features. */
#define RB_IS_ndo_features_check RB_JOINED(ndo_features_check)
#define RB_THUNK_ndo_features_check(name, f, table) \
	.ndo_udp_tunnel_add = udp_tunnel_nic_add_port, .ndo_udp_tunnel_del = udp_tunnel_nic_del_port
#endif

#ifdef HAVE_UDP_TUNNEL_NIC
#define rb_set_udp_tunnel_nic(dev, info) ((dev)->udp_tunnel_nic_info = (info))
#else
#include <rb/udp_tunnel_nic.h>
#endif

#endif
