// SPDX-License-Identifier: GPL-2.0-only
/* 6.1 dropped netif_napi_add()'s weight. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_CALL(netif_napi_add(NULL, NULL, NULL), netif_napi_add(NULL, NULL, NULL, 0));
