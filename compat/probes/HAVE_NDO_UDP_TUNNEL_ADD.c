// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.12, tunnel ports are announced only to a netdev that has this callback. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device_ops, ndo_udp_tunnel_add);
