// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 lets a clock adjust its phase. */
#include "probe.h"
#include <linux/ptp_clock_kernel.h>

PROBE_MEMBER(ptp_clock_info, adjphase);
