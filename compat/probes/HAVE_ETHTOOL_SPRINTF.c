// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 added this. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_NAME(ethtool_sprintf);
