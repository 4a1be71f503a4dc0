// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 offers drivers a policer that counts packets. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_ONLY(PROBE_MEMBER(flow_action_entry, police.rate_pkt_ps));
