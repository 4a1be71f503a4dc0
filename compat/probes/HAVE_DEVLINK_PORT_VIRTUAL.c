// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 added a VF's own kind of port, and mlx5 gave every netdev a port. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(DEVLINK_PORT_FLAVOUR_VIRTUAL);
