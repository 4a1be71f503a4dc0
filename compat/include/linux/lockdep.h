/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_LOCKDEP_H
#define RB_LINUX_LOCKDEP_H

#include_next <linux/lockdep.h>

#ifndef lockdep_assert
#ifdef CONFIG_LOCKDEP
#define lockdep_assert(truth) WARN_ON(debug_locks && !(truth))
#else
#define lockdep_assert(truth) ((void)0)
#endif
#endif

#endif
