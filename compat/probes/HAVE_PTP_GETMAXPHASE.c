// SPDX-License-Identifier: GPL-2.0-only
/* 6.5 checks the range of a phase adjustment in the core. */
#include "probe.h"
#include <linux/ptp_clock_kernel.h>

PROBE_MEMBER(ptp_clock_info, getmaxphase);
