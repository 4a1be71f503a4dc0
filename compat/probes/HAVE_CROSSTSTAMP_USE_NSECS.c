// SPDX-License-Identifier: GPL-2.0-only
/* 6.11 takes a cross time stamp in nanoseconds of a base clock. */
#include "probe.h"
#include <linux/timekeeping.h>

PROBE_MEMBER(system_counterval_t, use_nsecs);
