// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 added low-latency Reed-Solomon. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_NAME(ETHTOOL_FEC_LLRS_BIT);
