// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 offloads pushing and popping an Ethernet header. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_NAME(FLOW_ACTION_VLAN_PUSH_ETH);
