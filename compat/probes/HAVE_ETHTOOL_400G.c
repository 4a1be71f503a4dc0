// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 added the 400 Gb/s link modes. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_NAME(ETHTOOL_LINK_MODE_400000baseKR8_Full_BIT);
