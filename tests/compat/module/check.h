/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef CHECK_H
#define CHECK_H

#include <linux/kernel.h>
#include <linux/module.h>
#include <linux/slab.h>

bool check(const char *file, int line, const char *what, long long value, long long expected);

/* Both are false after a failure, for what cannot go on. */
#define EQUAL(value, expected) \
	check(KBUILD_BASENAME, __LINE__, #value, (long long)(value), (long long)(expected))
#define HOLDS(truth) check(KBUILD_BASENAME, __LINE__, #truth, !!(truth), 1)

void check_library(void);
void check_xarray(void);
void check_network(void);
void check_bus(void);
void check_clock(void);
void check_work(void);
void check_rcu(void);

#endif
