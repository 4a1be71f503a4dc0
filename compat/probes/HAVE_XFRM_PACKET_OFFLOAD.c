// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 offloads whole packets, and policies. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/xfrm.h>

PROBE_ONLY(PROBE_MEMBER(xfrm_policy, xdo));
