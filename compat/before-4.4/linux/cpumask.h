/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_CPUMASK_H
#define RB_BEFORE_4_4_LINUX_CPUMASK_H

#include_next <linux/cpumask.h>

#define cpumask_available(mask) ((void *)(uintptr_t)(mask) != NULL)

#endif
