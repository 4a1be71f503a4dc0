// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 dropped ndo_select_queue's fallback. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_TYPE(*MEMBER(net_device_ops, ndo_select_queue),
	   u16(struct net_device *, struct sk_buff *, struct net_device *),
	   u16(struct net_device *, struct sk_buff *, struct net_device *,
	       u16 (*)(struct net_device *, struct sk_buff *, struct net_device *)));
