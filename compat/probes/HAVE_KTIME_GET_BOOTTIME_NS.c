// SPDX-License-Identifier: GPL-2.0-only
/* 5.3 renamed ktime_get_boot_ns(). */
#include "probe.h"
#include <linux/ktime.h>

PROBE_NAME(ktime_get_boottime_ns);
