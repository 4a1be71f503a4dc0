// SPDX-License-Identifier: GPL-2.0-only
/* 5.6 renamed xdp_do_flush_map(). */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_NAME(xdp_do_flush);
