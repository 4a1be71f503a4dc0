// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 reports whether headers are split from data. */
#include "probe.h"
#include <linux/ethtool.h>
#include <linux/ethtool_netlink.h>

PROBE_NAME(ETHTOOL_TCP_DATA_SPLIT_ENABLED);
