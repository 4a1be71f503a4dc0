// SPDX-License-Identifier: GPL-2.0-only
/* 4.13 renamed get_online_cpus(). */
#include "probe.h"
#include <linux/cpu.h>

PROBE_NAME(cpus_read_lock);
