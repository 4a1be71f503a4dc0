// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 added this. */
#include "probe.h"
#include <linux/linkmode.h>

PROBE_NAME(linkmode_intersects);
