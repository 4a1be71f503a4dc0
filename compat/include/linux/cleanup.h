/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_CLEANUP_H
#define RB_LINUX_CLEANUP_H

#include_next <linux/cleanup.h>

#ifndef __free
#define __free(name) __attribute__((cleanup(__free_##name)))
#endif

#ifndef DEFINE_FREE
#define DEFINE_FREE(name, type, release)          \
	static inline void __free_##name(void *p) \
	{                                         \
		type _T = *(type *)p;             \
                                                  \
		release;                          \
	}
#endif

#endif
