/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_VMALLOC_H
#define RB_LINUX_VMALLOC_H

#include_next <linux/vmalloc.h>

#ifndef HAVE_VCALLOC
#define vcalloc(n, size) vzalloc(array_size(n, size))
#endif

#endif
