// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 lets an IPv4 route have an IPv6 gateway. */
#include "probe.h"
#include <net/route.h>

PROBE_MEMBER(rtable, rt_gw_family);
