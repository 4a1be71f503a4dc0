// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 made one kind of RCU out of three, and 5.1 removed the calls of the other two. */
#include "probe.h"
#include <linux/rcupdate.h>

PROBE_NAME(synchronize_sched);
