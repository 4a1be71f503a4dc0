// SPDX-License-Identifier: GPL-2.0-only
/* 5.19 keeps a state's direction in a field of its own. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/xfrm.h>

PROBE_NAME(XFRM_DEV_OFFLOAD_IN);
