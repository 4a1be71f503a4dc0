// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 tells the driver what a policer does with a packet. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_NAME(FLOW_ACTION_PIPE);
