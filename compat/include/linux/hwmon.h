/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_HWMON_H
#define RB_LINUX_HWMON_H

#include_next <linux/hwmon.h>

#ifndef HAVE_HWMON_READ_STRING
/* A sensor has no label then. */
#define RB_IS_read_string RB_ABSENT
#undef HWMON_T_LABEL
#define HWMON_T_LABEL 0
#endif

#endif
