// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 added this. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_NAME(ethtool_puts);
