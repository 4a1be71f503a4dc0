// SPDX-License-Identifier: GPL-2.0-only
/* EL7 keeps what came after 3.10 in extensions of net_device and of its callbacks. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device_ops, extended.ndo_change_mtu);
