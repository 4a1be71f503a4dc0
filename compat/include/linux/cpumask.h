/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_CPUMASK_H
#define RB_LINUX_CPUMASK_H

#include_next <linux/cpumask.h>

#include <linux/cleanup.h>

#ifndef HAVE_FREE_CPUMASK_VAR_CLEANUP
#define __free_free_cpumask_var rb_free_cpumask_var
static inline void rb_free_cpumask_var(cpumask_var_t *mask)
{
	free_cpumask_var(*mask);
}
#endif

#ifndef for_each_cpu_andnot
#define for_each_cpu_andnot(cpu, a, b)          \
	for_each_cpu(cpu, a)                    \
		if (cpumask_test_cpu(cpu, b)) { \
		} else
#endif

#ifndef HAVE_CPUMASK_WEIGHT_ANDNOT
static inline unsigned int cpumask_weight_andnot(const struct cpumask *a, const struct cpumask *b)
{
	unsigned int cpu, weight = 0;

	for_each_cpu(cpu, a)
		weight += !cpumask_test_cpu(cpu, b);
	return weight;
}
#endif

#endif
