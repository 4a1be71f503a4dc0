// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 passes the CQE mode, and an extack. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_STRUCT(kernel_ethtool_coalesce);
