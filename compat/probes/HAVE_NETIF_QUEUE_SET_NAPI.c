// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 reports each queue's NAPI instance and interrupt over netlink. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(netif_queue_set_napi);
