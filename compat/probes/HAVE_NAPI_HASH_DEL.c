// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.10, netif_napi_del() waited only for a NAPI that could be busy polled. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(napi_hash_del);
