// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 lets a driver place a new rate object; priorities came with that. */
#include "probe.h"
#include <net/devlink.h>

PROBE_MEMBER(devlink_rate, tx_priority);
