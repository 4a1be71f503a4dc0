// SPDX-License-Identifier: GPL-2.0-only
/* 4.16 counts the carrier's two changes apart. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, carrier_up_count);
