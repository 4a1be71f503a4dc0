// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 grouped a header's two addresses. */
#include "probe.h"
#include <linux/if_vlan.h>

PROBE_MEMBER(vlan_ethhdr, addrs);
