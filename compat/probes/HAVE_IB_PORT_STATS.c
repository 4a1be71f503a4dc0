// SPDX-License-Identifier: GPL-2.0-only
/* 5.14 split a device's statistics from a port's, and put the sysfs group in the ops. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, alloc_hw_port_stats));
