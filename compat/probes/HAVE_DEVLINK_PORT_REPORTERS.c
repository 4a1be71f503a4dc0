// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 lets a port have reporters. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_port_health_reporter_create);
