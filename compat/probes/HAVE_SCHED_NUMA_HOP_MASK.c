// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 lets drivers walk NUMA nodes by distance. */
#include "probe.h"
#include <linux/topology.h>

PROBE_NAME(sched_numa_hop_mask);
