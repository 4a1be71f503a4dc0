// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 lets a driver advertise what it can do with XDP. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, xdp_features);
