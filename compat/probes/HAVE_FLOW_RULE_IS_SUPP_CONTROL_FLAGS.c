// SPDX-License-Identifier: GPL-2.0-only
/* 6.10 added this. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_NAME(flow_rule_is_supp_control_flags);
