// SPDX-License-Identifier: GPL-2.0-only
/* 5.0 lets a clock read the system's time around its own. */
#include "probe.h"
#include <linux/ptp_clock_kernel.h>

PROBE_MEMBER(ptp_clock_info, gettimex64);
