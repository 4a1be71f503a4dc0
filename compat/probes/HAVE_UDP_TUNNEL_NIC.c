// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 keeps a device's table of tunnel ports in the core. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, udp_tunnel_nic_info);
