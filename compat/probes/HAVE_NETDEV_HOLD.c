// SPDX-License-Identifier: GPL-2.0-only
/* 6.0 gave the tracked references these names. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(netdev_hold);
