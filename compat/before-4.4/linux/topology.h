/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_TOPOLOGY_H
#define RB_BEFORE_4_4_LINUX_TOPOLOGY_H

#include_next <linux/topology.h>

#define topology_sibling_cpumask topology_thread_cpumask

/* The nth processor, of those of the node first and then of the others. */
static inline unsigned int cpumask_local_spread(unsigned int n, int node)
{
	const struct cpumask *near = node == NUMA_NO_NODE ? cpu_online_mask : cpumask_of_node(node);
	unsigned int cpu;

	n %= num_online_cpus();
	for_each_online_cpu(cpu) if (cpumask_test_cpu(cpu, near) && !n--) return cpu;
	for_each_online_cpu(cpu) if (!cpumask_test_cpu(cpu, near) && !n--) return cpu;
	return cpumask_first(cpu_online_mask);
}

#endif
