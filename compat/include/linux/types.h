/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_TYPES_H
#define RB_LINUX_TYPES_H

#include_next <linux/types.h>

/* Only a hint to the compiler's bounds checks, and empty for compilers without it. */
#ifndef __counted_by
#define __counted_by(member)
#endif

#ifndef fallthrough
#define fallthrough ((void)0)
#endif

#endif
