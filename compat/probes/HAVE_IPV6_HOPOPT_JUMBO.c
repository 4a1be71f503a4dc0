// SPDX-License-Identifier: GPL-2.0-only
/* From 5.19, BIG TCP puts a jumbo option into IPv6 packets. Late 6.12.y no longer does. */
#include "probe.h"
#include <net/ipv6.h>

PROBE_NAME(ipv6_has_hopopt_jumbo);
