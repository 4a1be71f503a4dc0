// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 watches a range of a process's memory. */
#include "probe.h"
#include <linux/mmu_notifier.h>

PROBE_STRUCT(mmu_interval_notifier_ops);
