// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 identifies each action to the driver, for its statistics and for a miss. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_ONLY(PROBE_MEMBER(flow_action_entry, miss_cookie));
