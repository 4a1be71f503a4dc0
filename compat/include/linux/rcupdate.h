/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_RCUPDATE_H
#define RB_LINUX_RCUPDATE_H

#include_next <linux/rcupdate.h>

#ifndef kfree_rcu_mightsleep
#define kfree_rcu_mightsleep(p)    \
	do {                       \
		synchronize_rcu(); \
		kfree(p);          \
	} while (0)
#endif

#ifndef rcu_replace_pointer
#define rcu_replace_pointer(pointer, value, locked)                                \
	({                                                                         \
		typeof(value) rb_old = rcu_dereference_protected(pointer, locked); \
                                                                                   \
		rcu_assign_pointer(pointer, value);                                \
		rb_old;                                                            \
	})
#endif

#endif
