// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 named this enum. */
#include "probe.h"
#include <linux/dim.h>

#ifndef CONTROL
PROBE_ASSERT(sizeof(enum dim_cq_period_mode));
#else
enum dim_cq_period_mode {
	RB_PROBE_DIM
};
#endif
