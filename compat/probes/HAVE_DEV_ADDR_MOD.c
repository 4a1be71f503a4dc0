// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 added dev_addr_mod(). */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(dev_addr_mod);
