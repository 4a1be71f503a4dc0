// SPDX-License-Identifier: GPL-2.0-only
/* 4.15 renamed ndo_xdp. EL7 has the slot elsewhere, and its core never calls it. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_ONLY(PROBE_MEMBER(net_device_ops, ndo_bpf));
