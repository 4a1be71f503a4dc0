/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_STDDEF_H
#define RB_LINUX_STDDEF_H

#include_next <linux/stddef.h>

#ifndef DECLARE_FLEX_ARRAY
#define DECLARE_FLEX_ARRAY(type, name) type name[0]
#endif

#ifndef struct_group
#define struct_group(name, members...) \
	union {                        \
		struct {               \
			members        \
		};                     \
		struct {               \
			members        \
		} name;                \
	}
#endif

#endif
