// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 added the 800 Gb/s link modes. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_NAME(ETHTOOL_LINK_MODE_800000baseCR8_Full_BIT);
