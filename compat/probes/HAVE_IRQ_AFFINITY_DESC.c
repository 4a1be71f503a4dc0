// SPDX-License-Identifier: GPL-2.0-only
/* 5.0 added this struct. */
#include "probe.h"
#include <linux/interrupt.h>

PROBE_STRUCT(irq_affinity_desc);
