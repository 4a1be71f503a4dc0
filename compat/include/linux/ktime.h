/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_KTIME_H
#define RB_LINUX_KTIME_H

#include_next <linux/ktime.h>

#ifndef HAVE_KTIME_GET_BOOTTIME_NS
#define ktime_get_boottime_ns() ((u64)ktime_to_ns(ktime_get_boottime()))
#endif

#endif
