/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_NET_VXLAN_H
#define RB_BEFORE_4_9_NET_VXLAN_H

#include_next <net/vxlan.h>

/* On 4.9, drivers get this one through the header above. */
#include <net/udp_tunnel.h>

#endif
