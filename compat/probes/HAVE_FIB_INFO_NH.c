// SPDX-License-Identifier: GPL-2.0-only
/* 5.3 added nexthop objects, and accessors that hide them. */
#include "probe.h"
#include <net/ip_fib.h>
#include <net/nexthop.h>

PROBE_NAME(fib_info_nh);
