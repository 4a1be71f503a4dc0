/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_OVERFLOW_H
#define RB_LINUX_OVERFLOW_H

#include_next <linux/overflow.h>

#ifndef flex_array_size
#define flex_array_size(p, member, count) array_size(count, sizeof(*(p)->member))
#endif

/* Until 6.1, all three had to be of one type. */
#if !defined(overflows_type) && defined(check_add_overflow) && !defined(__unsigned_add_overflow)
#undef check_add_overflow
#define check_add_overflow(a, b, sum) __builtin_add_overflow(a, b, sum)
#elif defined(__unsigned_add_overflow) && defined(__SIZEOF_INT128__)
/* The compiler has no builtin. */
#undef check_add_overflow
#define check_add_overflow(a, b, sum)                  \
	({                                             \
		__int128 rb_sum = (__int128)(a) + (b); \
                                                       \
		(*(sum) = rb_sum) != rb_sum;           \
	})
#endif

#endif
