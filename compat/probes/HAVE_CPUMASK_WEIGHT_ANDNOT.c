// SPDX-License-Identifier: GPL-2.0-only
/* 6.9 added this. */
#include "probe.h"
#include <linux/cpumask.h>

PROBE_NAME(cpumask_weight_andnot);
