// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 keeps the devlink port in the net_device, and sets the port's type by itself. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, devlink_port);
