// SPDX-License-Identifier: GPL-2.0-only
/* 6.9 asks for all of a state's statistics, not only its lifetime. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/xfrm.h>

PROBE_ONLY(PROBE_MEMBER(xfrmdev_ops, xdo_dev_state_update_stats));
