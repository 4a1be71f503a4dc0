// SPDX-License-Identifier: GPL-2.0-only
/* 5.18, and stable releases, can match on the type behind a VLAN tag. */
#include "probe.h"
#include <net/flow_dissector.h>

PROBE_MEMBER(flow_dissector_key_vlan, vlan_eth_type);
