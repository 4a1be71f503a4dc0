// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 lets an XDP buffer have fragments. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_NAME(xdp_buff_has_frags);
