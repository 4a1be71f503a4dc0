// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 recovers by default wherever a reporter can. */
#include "probe.h"
#include <net/devlink.h>

PROBE_ONLY(PROBE_TYPE(devlink_health_reporter_create,
		      struct devlink_health_reporter *(struct devlink *,
						       const struct devlink_health_reporter_ops *,
						       u64, void *), ));
