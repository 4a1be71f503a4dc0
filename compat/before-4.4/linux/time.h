/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_TIME_H
#define RB_BEFORE_4_4_LINUX_TIME_H

#include_next <linux/time.h>

/* They are the same where a long has 64 bits. */
#define timespec64 timespec
#define ns_to_timespec64 ns_to_timespec
#define timespec64_to_ns timespec_to_ns

#endif
