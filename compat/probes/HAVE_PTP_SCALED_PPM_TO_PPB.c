// SPDX-License-Identifier: GPL-2.0-only
/* 5.3 made scaled_ppm_to_ppb() public. */
#include "probe.h"
#include <linux/ptp_clock_kernel.h>

PROBE_NAME(scaled_ppm_to_ppb);
