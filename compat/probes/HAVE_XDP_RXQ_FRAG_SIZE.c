// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 takes a queue's fragment size. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_NAME(__xdp_rxq_info_reg);
