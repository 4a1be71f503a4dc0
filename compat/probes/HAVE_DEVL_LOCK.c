// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 lets a driver take the instance lock. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devl_lock);
