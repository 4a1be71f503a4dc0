// SPDX-License-Identifier: GPL-2.0-only
/* 6.12 refuses a key for an RSS context unless the driver declares support. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_MEMBER(ethtool_ops, rxfh_per_ctx_key);
