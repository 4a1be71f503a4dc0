// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 put health reporters, a port's too, under the instance lock. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devl_health_reporter_create);
