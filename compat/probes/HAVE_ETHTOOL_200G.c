// SPDX-License-Identifier: GPL-2.0-only
/* 5.1 added 200 Gb/s link modes, and with them a second word to each mask. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_NAME(ETHTOOL_LINK_MODE_200000baseKR4_Full_BIT);
