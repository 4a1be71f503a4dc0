// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 tells a driver the direction of a tracked connection. */
#include "probe.h"
#include <net/flow_offload.h>

PROBE_ONLY(PROBE_MEMBER(flow_action_entry, ct_metadata.orig_dir));
