// SPDX-License-Identifier: GPL-2.0-only
/* 6.7 shows which instance another belongs to. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devl_nested_devlink_set);
