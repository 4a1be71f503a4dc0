// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 added this. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_NAME(xdp_build_skb_from_frame);
