/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_KERNEL_H
#define RB_BEFORE_4_9_LINUX_KERNEL_H

#include_next <linux/kernel.h>

#ifndef ALIGN_DOWN
#define ALIGN_DOWN(x, size) ((x) & ~((typeof(x))(size)-1))
#endif

#endif
