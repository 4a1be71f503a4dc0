// SPDX-License-Identifier: GPL-2.0-only
/* 6.7 shows a subfunction's instance at its port. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devl_port_fn_devlink_set);
