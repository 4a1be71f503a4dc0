/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_TIMECOUNTER_H
#define RB_BEFORE_4_4_LINUX_TIMECOUNTER_H

#include_next <linux/timecounter.h>

#include <linux/clocksource.h>

#define timecounter_adjtime(counter, change) ((counter)->nsec += (change))

#endif
