// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 added the second of the two traps that mlx5 has. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(DEVLINK_TRAP_GENERIC_ID_DMAC_FILTER);
