/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_RCUPDATE_H
#define RB_LINUX_RCUPDATE_H

#include_next <linux/rcupdate.h>

#if defined(HAVE_SYNCHRONIZE_SCHED) && defined(CONFIG_PREEMPT_RCU)
/*
 * The drivers take an interrupt, a poll and the sending of a packet for readers. Here those are
 * readers of another kind, and on a real-time kernel a poll is none at all.
 */
#define synchronize_rcu() (synchronize_rcu(), synchronize_sched())

static inline void rb_rcu_leave(int *unused)
{
	rcu_read_unlock();
}

#define RB_RCU_READER \
	int rb_reader __attribute__((cleanup(rb_rcu_leave), unused)) = (rcu_read_lock(), 0)
#else
#define RB_RCU_READER struct rb_no_thunk
#endif

#ifndef RCU_LOCKDEP_WARN
#define RCU_LOCKDEP_WARN(wrong, text) rcu_lockdep_assert(!(wrong), text)
#endif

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
