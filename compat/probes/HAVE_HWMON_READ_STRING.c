// SPDX-License-Identifier: GPL-2.0-only
/* 4.10 added labels that a driver supplies. */
#include "probe.h"
#include <linux/device.h>
#include <linux/hwmon.h>

PROBE_ONLY(PROBE_MEMBER(hwmon_ops, read_string));
