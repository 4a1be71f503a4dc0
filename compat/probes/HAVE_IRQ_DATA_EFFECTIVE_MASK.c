// SPDX-License-Identifier: GPL-2.0-only
/* 4.13 tells where an interrupt goes, besides where it may. */
#include "probe.h"
#include <linux/irq.h>

PROBE_NAME(irq_data_get_effective_affinity_mask);
