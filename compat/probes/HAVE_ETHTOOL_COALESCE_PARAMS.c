// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 refuses the coalescing settings that a driver does not declare. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_MEMBER(ethtool_ops, supported_coalesce_params);
