// SPDX-License-Identifier: GPL-2.0-only
/* 5.4 added traps. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_trap_report);
