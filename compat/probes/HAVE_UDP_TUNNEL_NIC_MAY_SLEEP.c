// SPDX-License-Identifier: GPL-2.0-only
/* From 5.9, a driver says whether its tunnel callbacks sleep. In late 6.12.y they all may. */
#include "probe.h"
#include <net/udp_tunnel.h>

PROBE_NAME(UDP_TUNNEL_NIC_INFO_MAY_SLEEP);
