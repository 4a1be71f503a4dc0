// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 lets a driver place a new rate object; priorities came with that. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(DEVLINK_ATTR_RATE_TX_PRIORITY);
