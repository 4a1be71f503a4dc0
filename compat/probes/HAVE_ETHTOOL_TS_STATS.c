// SPDX-License-Identifier: GPL-2.0-only
/* 6.10 added time stamping statistics. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_MEMBER(ethtool_ops, get_ts_stats);
