// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 dropped ndo_select_queue's fallback. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_ONLY(PROBE_CALL(MEMBER(net_device_ops, ndo_select_queue)(NULL, NULL, NULL), ));
