// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 passes more ring settings, and an extack. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_STRUCT(kernel_ethtool_ringparam);
