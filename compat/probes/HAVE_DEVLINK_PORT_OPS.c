// SPDX-License-Identifier: GPL-2.0-only
/* 6.5 moved a port's callbacks out of devlink_ops. */
#include "probe.h"
#include <net/devlink.h>

PROBE_STRUCT(devlink_port_ops);
