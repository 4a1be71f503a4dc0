// SPDX-License-Identifier: GPL-2.0-only
/* 6.11 split this from the struct that user space sees. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_STRUCT(kernel_ethtool_ts_info);
