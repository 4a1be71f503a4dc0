// SPDX-License-Identifier: GPL-2.0-only
/* 6.10 turned a tunnel's flags from a __be16 into a bitmap. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/ip_tunnels.h>

PROBE_NAME(IP_TUNNEL_KEY_BIT);
