// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 recovers by default wherever a reporter can. */
#include "probe.h"
#include <net/devlink.h>

PROBE_CALL(devlink_health_reporter_create(NULL, NULL, 0, NULL),
	   devlink_health_reporter_create(NULL, NULL, 0, false, NULL));
