// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 added helpers for masks of link modes. */
#include "probe.h"
#include <linux/linkmode.h>

PROBE_NAME(linkmode_or);
