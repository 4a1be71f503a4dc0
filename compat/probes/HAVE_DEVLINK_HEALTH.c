// SPDX-License-Identifier: GPL-2.0-only
/* 5.1 added health reporters, device information and flashing. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_health_report);
