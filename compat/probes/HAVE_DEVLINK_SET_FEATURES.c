// SPDX-License-Identifier: GPL-2.0-only
/* From 5.16 to 6.2, reload had to be switched on for each instance. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_set_features);
