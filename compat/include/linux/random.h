/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_RANDOM_H
#define RB_LINUX_RANDOM_H

#include_next <linux/random.h>

#ifndef HAVE_GET_RANDOM_U32
/* get_random_int() is not exported everywhere. */
static inline u32 get_random_u32(void)
{
	u32 value;

	get_random_bytes(&value, sizeof(value));
	return value;
}
#endif

#ifndef HAVE_GET_RANDOM_U8
#define get_random_u8() ((u8)get_random_u32())
#endif

#endif
