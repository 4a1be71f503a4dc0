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

#endif
