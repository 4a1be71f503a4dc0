// SPDX-License-Identifier: GPL-2.0-only
/* 5.14 added this. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(netif_carrier_event);
