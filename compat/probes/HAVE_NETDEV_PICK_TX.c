// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 exports the default choice of a queue, under the name of another function. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_ONLY(PROBE_TYPE(netdev_pick_tx,
		      u16(struct net_device *, struct sk_buff *, struct net_device *), ));
