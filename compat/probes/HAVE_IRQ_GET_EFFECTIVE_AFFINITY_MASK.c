// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 added this. */
#include "probe.h"
#include <linux/irq.h>

PROBE_NAME(irq_get_effective_affinity_mask);
