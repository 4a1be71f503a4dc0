// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 added statistics of pause frames. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_STRUCT(ethtool_pause_stats);
