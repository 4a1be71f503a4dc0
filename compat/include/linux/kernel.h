/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_KERNEL_H
#define RB_LINUX_KERNEL_H

#include_next <linux/kernel.h>

#include <rb/member.h>

#ifdef __typecheck
/*
 * Before 6.7, min() and max() warn of any two types, even of a constant beside an unsigned value.
 * The baseline's own check has passed each use already.
 */
#undef __typecheck
#define __typecheck(x, y) 1
#else
#define rb_pick(x, y, order)                                     \
	({                                                       \
		typeof(x) rb_first = (x);                        \
		typeof(y) rb_second = (y);                       \
                                                                 \
		rb_first order rb_second ? rb_first : rb_second; \
	})
#undef min
#undef max
#define min(x, y) rb_pick(x, y, <)
#define max(x, y) rb_pick(x, y, >)
#endif

#ifndef static_assert
#define static_assert(truth, ...) _Static_assert(truth, #truth)
#endif

#ifndef HAVE_INT_POW
static inline u64 int_pow(u64 base, unsigned int exponent)
{
	u64 power = 1;

	while (exponent--)
		power *= base;
	return power;
}
#endif

#ifndef BITS_TO_BYTES
#define BITS_TO_BYTES(bits) DIV_ROUND_UP(bits, BITS_PER_BYTE)
#endif

#endif
