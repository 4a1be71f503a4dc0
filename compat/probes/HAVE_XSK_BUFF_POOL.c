// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 gives each queue of an AF_XDP socket a pool of buffers. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(XDP_SETUP_XSK_POOL);
