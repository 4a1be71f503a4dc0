// SPDX-License-Identifier: GPL-2.0-only
/* Until 6.2, a driver reported its own name. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_info_driver_name_put);
