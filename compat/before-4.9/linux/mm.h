/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_MM_H
#define RB_BEFORE_4_9_LINUX_MM_H

#include_next <linux/mm.h>

#define page_ref_count(page) atomic_read(&(page)->_count)
#define page_ref_inc(page) atomic_inc(&(page)->_count)

#endif
