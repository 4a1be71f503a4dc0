// SPDX-License-Identifier: GPL-2.0-only
/* 6.4 offers the driver a state that is still being negotiated. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/xfrm.h>

PROBE_NAME(XFRM_DEV_OFFLOAD_FLAG_ACQ);
