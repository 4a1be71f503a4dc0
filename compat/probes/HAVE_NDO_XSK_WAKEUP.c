// SPDX-License-Identifier: GPL-2.0-only
/* 5.4 added this callback. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device_ops, ndo_xsk_wakeup);
