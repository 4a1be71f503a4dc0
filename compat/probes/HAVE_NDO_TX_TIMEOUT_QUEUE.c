// SPDX-License-Identifier: GPL-2.0-only
/* 5.6 says which queue has timed out. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_TYPE(*MEMBER(net_device_ops, ndo_tx_timeout), void(struct net_device *, unsigned int),
	   void(struct net_device *));
