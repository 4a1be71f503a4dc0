// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 added the count of link-down events. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_MEMBER(ethtool_ops, get_link_ext_stats);
