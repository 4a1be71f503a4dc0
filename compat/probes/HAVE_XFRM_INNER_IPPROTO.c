// SPDX-License-Identifier: GPL-2.0-only
/* 5.14 tells a driver the protocol inside an IPsec packet. */
#include "probe.h"
#include <net/xfrm.h>

PROBE_ONLY(PROBE_MEMBER(xfrm_offload, inner_ipproto));
