/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_IO_H
#define RB_BEFORE_4_4_LINUX_IO_H

#include_next <linux/io.h>

#define writel_relaxed writel

#endif
