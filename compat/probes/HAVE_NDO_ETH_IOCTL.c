// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 split this from ndo_do_ioctl. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device_ops, ndo_eth_ioctl);
