// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 added transmit metadata to AF_XDP. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, xsk_tx_metadata_ops);
