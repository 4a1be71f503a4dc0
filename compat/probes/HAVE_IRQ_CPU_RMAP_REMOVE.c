// SPDX-License-Identifier: GPL-2.0-only
/* 6.4 can remove an interrupt from a reverse map, and reuses its slot. */
#include "probe.h"
#include <linux/cpu_rmap.h>

PROBE_NAME(irq_cpu_rmap_remove);
