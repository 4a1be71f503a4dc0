/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_VERSION_H
#define RB_LINUX_VERSION_H

#include_next <linux/version.h>

#ifndef LINUX_VERSION_MAJOR
/* Drivers only report these to the firmware. The code's last byte stops at 255. */
#define LINUX_VERSION_MAJOR (LINUX_VERSION_CODE >> 16)
#define LINUX_VERSION_PATCHLEVEL (LINUX_VERSION_CODE >> 8 & 0xff)
#define LINUX_VERSION_SUBLEVEL (LINUX_VERSION_CODE & 0xff)
#endif

#endif
