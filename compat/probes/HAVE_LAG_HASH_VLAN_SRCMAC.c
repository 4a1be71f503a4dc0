// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 added this bonding hash. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(NETDEV_LAG_HASH_VLAN_SRCMAC);
