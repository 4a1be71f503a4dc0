// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 moved the hint of more packets out of the skb. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(netdev_xmit_more);
