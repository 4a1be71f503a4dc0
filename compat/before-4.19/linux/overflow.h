/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_OVERFLOW_H
#define RB_BEFORE_4_19_LINUX_OVERFLOW_H

#include_next <linux/overflow.h>

#include <linux/kernel.h>

#ifndef struct_size
/* A size that does not fit becomes one that no allocator gives. */
static inline size_t rb_size_of(size_t head, size_t count, size_t each)
{
	return each && count > (SIZE_MAX - head) / each ? SIZE_MAX : head + count * each;
}

#define array_size(count, each) rb_size_of(0, count, each)
#define struct_size(p, member, count) rb_size_of(sizeof(*(p)), count, sizeof(*(p)->member))
#endif

#ifndef check_add_overflow
/* No operand has more than 64 bits, and gcc 4 has no builtins for these. */
#define rb_does_not_fit(exact, result)              \
	({                                          \
		__int128 rb_exact = (exact);        \
		(*(result) = rb_exact) != rb_exact; \
	})
#define check_add_overflow(a, b, sum) rb_does_not_fit((__int128)(a) + (b), sum)
#define check_mul_overflow(a, b, product) rb_does_not_fit((__int128)(a) * (b), product)
#endif

#ifndef check_shl_overflow
#define check_shl_overflow(value, shift, result)                      \
	({                                                            \
		u64 rb_value = (value), rb_shift = (shift);           \
                                                                      \
		*(result) = rb_shift < 64 ? rb_value << rb_shift : 0; \
		rb_shift >= 8 * sizeof(*(result)) || *(result) < 0 || \
			(u64) * (result) >> rb_shift != rb_value;     \
	})
#endif

#endif
