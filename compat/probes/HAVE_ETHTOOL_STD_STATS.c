// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 added the standard groups of statistics. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_MEMBER(ethtool_ops, get_eth_mac_stats);
