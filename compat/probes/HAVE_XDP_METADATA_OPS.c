// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 added receive hints, and room for a driver's fields behind an AF_XDP buffer. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, xdp_metadata_ops);
