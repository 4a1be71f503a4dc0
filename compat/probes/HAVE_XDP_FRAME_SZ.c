// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 knows the size of a buffer. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_MEMBER(xdp_buff, frame_sz);
