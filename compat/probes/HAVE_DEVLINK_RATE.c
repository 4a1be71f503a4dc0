// SPDX-License-Identifier: GPL-2.0-only
/* 5.14 added rate objects. */
#include "probe.h"
#include <net/devlink.h>

PROBE_STRUCT(devlink_rate);
