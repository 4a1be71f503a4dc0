// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 passes RSS settings in a struct, for the default context and all others. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_STRUCT(ethtool_rxfh_param);
