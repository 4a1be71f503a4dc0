// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 added this. */
#include "probe.h"
#include <linux/ptp_clock_kernel.h>

PROBE_NAME(adjust_by_scaled_ppm);
