// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 describes a region by a struct, and counts the ids of snapshots. */
#include "probe.h"
#include <net/devlink.h>

PROBE_STRUCT(devlink_region_ops);
