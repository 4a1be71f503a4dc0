/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_STRING_H
#define RB_LINUX_STRING_H

#include_next <linux/string.h>

#ifndef unsafe_memcpy
#define unsafe_memcpy(to, from, size, why) __builtin_memcpy(to, from, size)
#endif

#ifndef HAVE_STRSCPY
/* No caller looks at the result. */
#define strscpy(to, from, size) ((void)strlcpy(to, from, size))
#endif

#ifndef HAVE_STRSCPY_PAD
#define strscpy_pad(to, from, size) ((void)strlcpy(memset(to, 0, size), from, size))
#endif

#ifndef HAVE_KMEMDUP_NUL
/* Its one caller copies text. */
#define kmemdup_nul kstrndup
#endif

#endif
