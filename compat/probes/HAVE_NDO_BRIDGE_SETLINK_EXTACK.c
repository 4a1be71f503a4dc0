// SPDX-License-Identifier: GPL-2.0-only
/* 5.0 passes an extack to this callback. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_ONLY(PROBE_CALL(MEMBER(net_device_ops, ndo_bridge_setlink)(NULL, NULL, 0, NULL), ));
