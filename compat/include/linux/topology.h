/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_TOPOLOGY_H
#define RB_LINUX_TOPOLOGY_H

#include_next <linux/topology.h>

#ifndef HAVE_SCHED_NUMA_HOP_MASK
/* Two hops, each including the one before: the node itself, then every CPU. */
#define for_each_numa_hop_mask(mask, node)                                                  \
	for (mask = (node) == NUMA_NO_NODE ? cpu_online_mask : cpumask_of_node(node); mask; \
	     mask = mask == cpu_online_mask ? NULL : cpu_online_mask)
#endif

#endif
