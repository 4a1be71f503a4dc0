/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_RCULIST_H
#define RB_LINUX_RCULIST_H

#include_next <linux/rculist.h>

#ifndef __list_check_rcu
/* The fourth argument only tells lockdep what else protects the walk. */
#undef hlist_for_each_entry_rcu
#define rb_hlist_entry_rcu(link, entry, member) \
	hlist_entry_safe(rcu_dereference_raw(link), typeof(*(entry)), member)
#define hlist_for_each_entry_rcu(entry, head, member, ...)                            \
	for (entry = rb_hlist_entry_rcu(hlist_first_rcu(head), entry, member); entry; \
	     entry = rb_hlist_entry_rcu(hlist_next_rcu(&(entry)->member), entry, member))
#endif

#endif
