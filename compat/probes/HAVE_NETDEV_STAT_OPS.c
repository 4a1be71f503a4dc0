// SPDX-License-Identifier: GPL-2.0-only
/* 6.9 added per-queue statistics. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, stat_ops);
