/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_INDIRECT_CALL_WRAPPER_H
#define RB_LINUX_INDIRECT_CALL_WRAPPER_H

#include_next <linux/indirect_call_wrapper.h>

#ifndef INDIRECT_CALL_2
/* As in a kernel without retpolines. */
#define INDIRECT_CALL_2(f, f2, f1, ...) f(__VA_ARGS__)
#define INDIRECT_CALLABLE_DECLARE(f) f
#endif

#ifndef INDIRECT_CALL_3
#define INDIRECT_CALL_3(f, f3, f2, f1, ...) \
	(likely((f) == (f3)) ? f3(__VA_ARGS__) : INDIRECT_CALL_2(f, f2, f1, __VA_ARGS__))
#endif

#ifndef INDIRECT_CALLABLE_SCOPE
#define INDIRECT_CALLABLE_SCOPE
#endif

#endif
