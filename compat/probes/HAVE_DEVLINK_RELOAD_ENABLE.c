// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.16, a driver published its parameters and enabled reload. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_reload_enable);
