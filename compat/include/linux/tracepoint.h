/* SPDX-License-Identifier: GPL-2.0-only */
/* No include guard: the kernel's header is meant to be read more than once. */
#include_next <linux/tracepoint.h>

#ifdef HAVE_ASSIGN_STR_ONE_ARG
#define rb_assign_str(field, source) __assign_str(field)
#else
#define rb_assign_str(field, source) __assign_str(field, source)
#endif
