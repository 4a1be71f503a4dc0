// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 lets a user choose the width of a periodic pulse. */
#include "probe.h"
#include <linux/ptp_clock_kernel.h>

PROBE_ONLY(PROBE_MEMBER(ptp_perout_request, on));
