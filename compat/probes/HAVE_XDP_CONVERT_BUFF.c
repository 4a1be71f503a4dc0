// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 renamed convert_to_xdp_frame(). */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_NAME(xdp_convert_buff_to_frame);
