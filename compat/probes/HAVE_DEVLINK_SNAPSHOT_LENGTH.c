// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.4, each snapshot was told its region's size. */
#include "probe.h"
#include <net/devlink.h>

PROBE_ONLY(PROBE_CALL(devlink_region_snapshot_create(NULL, 0, NULL, 0, NULL), ));
