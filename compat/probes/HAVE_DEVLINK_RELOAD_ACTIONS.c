// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 has several kinds of reload. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(DEVLINK_RELOAD_ACTION_DRIVER_REINIT);
