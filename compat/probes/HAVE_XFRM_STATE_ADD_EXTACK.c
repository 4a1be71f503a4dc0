// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 passes an extack with a new state. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/xfrm.h>

PROBE_ONLY(PROBE_TYPE(*MEMBER(xfrmdev_ops, xdo_dev_state_add),
		      int(struct xfrm_state *, struct netlink_ext_ack *), ));
