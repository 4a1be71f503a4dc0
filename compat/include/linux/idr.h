/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_IDR_H
#define RB_LINUX_IDR_H

#include_next <linux/idr.h>

#ifndef HAVE_IDA_ALLOC
#define ida_alloc(ida, gfp) ida_simple_get(ida, 0, 0, gfp)
#define ida_free ida_simple_remove
#endif

#endif
