// SPDX-License-Identifier: GPL-2.0-only
/* 6.5 can match on a miss in a bridge's table. */
#include "probe.h"
#include <net/flow_dissector.h>

PROBE_ONLY(PROBE_MEMBER(flow_dissector_key_meta, l2_miss));
