// SPDX-License-Identifier: GPL-2.0-only
/* 6.11 can match on a tunnel's flags. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_NAME(flow_rule_has_enc_control_flags);
