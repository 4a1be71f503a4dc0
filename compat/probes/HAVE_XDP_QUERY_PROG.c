// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.9, the core asked the driver for its program. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(XDP_QUERY_PROG);
