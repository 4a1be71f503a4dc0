// SPDX-License-Identifier: GPL-2.0-only
/* 6.4 shares this with drivers. */
#include "probe.h"
#include <net/vxlan.h>

PROBE_NAME(vxlan_build_gbp_hdr);
