// SPDX-License-Identifier: GPL-2.0-only
/* 5.3 renamed tc_block_offload. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/flow_offload.h>

PROBE_STRUCT(flow_block_offload);
