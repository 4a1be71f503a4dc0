/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_TIMER_H
#define RB_BEFORE_4_14_LINUX_TIMER_H

#include_next <linux/timer.h>

#ifndef from_timer
#define timer_setup(timer, f, flags) \
	__setup_timer(timer, (void (*)(unsigned long))(void *)(f), (unsigned long)(timer), flags)
#define from_timer(owner, timer, member) container_of(timer, typeof(*owner), member)
#endif

#endif
