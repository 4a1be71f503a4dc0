// SPDX-License-Identifier: GPL-2.0-only
/* 6.13, and stable 6.12, report a clock's quality. */
#include "probe.h"
#include <linux/dpll.h>

PROBE_NAME(DPLL_CLOCK_QUALITY_LEVEL_ITU_OPT1_PRC);
