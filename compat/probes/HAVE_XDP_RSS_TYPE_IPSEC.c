// SPDX-License-Identifier: GPL-2.0-only
/* 6.6 named the hash types of IPsec. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_NAME(XDP_RSS_TYPE_L4_IPV4_IPSEC);
