// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 returns frames in bulk. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_STRUCT(xdp_frame_bulk);
