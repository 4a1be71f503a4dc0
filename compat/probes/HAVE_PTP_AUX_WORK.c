// SPDX-License-Identifier: GPL-2.0-only
/* 4.13 gave each clock a worker. */
#include "probe.h"
#include <linux/ptp_clock_kernel.h>

PROBE_MEMBER(ptp_clock_info, do_aux_work);
