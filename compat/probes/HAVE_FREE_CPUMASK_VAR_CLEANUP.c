// SPDX-License-Identifier: GPL-2.0-only
/* 6.9 lets __free() release a cpumask. */
#include "probe.h"
#include <linux/cpumask.h>

PROBE_NAME(__free_free_cpumask_var);
