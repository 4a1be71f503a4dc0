// SPDX-License-Identifier: GPL-2.0-only
/* 4.13 added kmemdup_nul(). */
#include "probe.h"
#include <linux/string.h>

PROBE_NAME(kmemdup_nul);
