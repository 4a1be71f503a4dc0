// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 takes a queue's NAPI id. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_CALL(xdp_rxq_info_reg(NULL, NULL, 0, 0), xdp_rxq_info_reg(NULL, NULL, 0));
