// SPDX-License-Identifier: GPL-2.0-only
/* 6.9 reports why a clock lost its lock. */
#include "probe.h"
#include <linux/dpll.h>

PROBE_NAME(DPLL_LOCK_STATUS_ERROR_NONE);
