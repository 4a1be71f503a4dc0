// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 added the link modes with 100 Gb/s lanes. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_NAME(ETHTOOL_LINK_MODE_100000baseKR_Full_BIT);
