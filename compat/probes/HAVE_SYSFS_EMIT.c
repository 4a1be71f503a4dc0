// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 added sysfs_emit(), and stable kernels have followed. */
#include "probe.h"
#include <linux/sysfs.h>

PROBE_NAME(sysfs_emit);
