// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 offloads an action apart from any filter. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_STRUCT(flow_offload_action);
