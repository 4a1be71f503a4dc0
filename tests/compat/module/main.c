// SPDX-License-Identifier: GPL-2.0-only
/*
 * What the drivers expect of the calls that the compat layer supplies. On a kernel that has a call,
 * the same check runs on the kernel's own, which shows that the expectation is right.
 */
#include "check.h"

static unsigned int passed, failed;
module_param(passed, uint, 0444);
module_param(failed, uint, 0444);

bool check(const char *file, int line, const char *what, long long value, long long expected)
{
	if (value == expected) {
		passed++;
		return true;
	}
	pr_err("self-test: %s.c:%d: %s is %lld, not %lld\n", file, line, what, value, expected);
	failed++;
	return false;
}

static int __init start(void)
{
	check_library();
	check_xarray();
	check_network();
	check_bus();
	check_clock();
	check_work();
	check_rcu();
	return 0;
}

static void __exit stop(void)
{
}

#include <rb/auxiliary_bus.h>
module_init(start);
module_exit(stop);

MODULE_DESCRIPTION("Self-test of the compat layer");
MODULE_LICENSE("GPL");
