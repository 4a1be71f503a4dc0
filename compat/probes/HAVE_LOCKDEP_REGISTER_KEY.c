// SPDX-License-Identifier: GPL-2.0-only
/* 5.1 added lock classes that are not static. */
#include "probe.h"
#include <linux/lockdep.h>

PROBE_NAME(lockdep_register_key);
