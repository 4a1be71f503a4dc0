// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 added a receive hint for the VLAN tag. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>
#include <linux/netdevice.h>

PROBE_ONLY(PROBE_MEMBER(xdp_metadata_ops, xmo_rx_vlan_tag));
