/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_SYSFS_H
#define RB_LINUX_SYSFS_H

#include_next <linux/sysfs.h>

#ifndef HAVE_SYSFS_EMIT
#define sysfs_emit_at(page, at, ...) scnprintf((page) + (at), PAGE_SIZE - (at), __VA_ARGS__)
#define sysfs_emit(page, ...) sysfs_emit_at(page, 0, __VA_ARGS__)
#endif

#endif
