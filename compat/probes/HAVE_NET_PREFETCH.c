// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 added this. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(net_prefetch);
