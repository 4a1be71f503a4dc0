// SPDX-License-Identifier: GPL-2.0-only
/* 5.19 tells the device's limit from the admin's. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(netif_set_tso_max_size);
