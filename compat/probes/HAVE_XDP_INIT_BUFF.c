// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 added this, and xdp_prepare_buff(). */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_NAME(xdp_init_buff);
