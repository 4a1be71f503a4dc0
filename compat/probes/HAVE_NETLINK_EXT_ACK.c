// SPDX-License-Identifier: GPL-2.0-only
/* 4.12 added texts to netlink's errors. */
#include "probe.h"
#include <linux/netlink.h>

PROBE_STRUCT(netlink_ext_ack);
