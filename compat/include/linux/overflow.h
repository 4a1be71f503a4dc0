/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_OVERFLOW_H
#define RB_LINUX_OVERFLOW_H

#include_next <linux/overflow.h>

#ifndef overflows_type
/* Until 6.1, all three had to be of one type. */
#undef check_add_overflow
#define check_add_overflow(a, b, sum) __builtin_add_overflow(a, b, sum)
#endif

#endif
