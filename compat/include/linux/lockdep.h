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

#ifndef HAVE_LOCKDEP_REGISTER_KEY
/* mlx5's manifest refuses a kernel that would look at the key. */
#define lockdep_register_key(key) ((void)(key))
#define lockdep_unregister_key(key) ((void)(key))
#endif

#endif
