// SPDX-License-Identifier: GPL-2.0-only
/* 4.19 added ida_alloc(). */
#include "probe.h"
#include <linux/idr.h>

PROBE_NAME(ida_alloc);
