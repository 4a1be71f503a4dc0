// SPDX-License-Identifier: GPL-2.0-only
/* 5.19 added this, and netif_napi_add_tx(). */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(netif_napi_add_tx);
