// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 split irq_set_affinity_hint() in two. */
#include "probe.h"
#include <linux/interrupt.h>

PROBE_NAME(irq_update_affinity_hint);
