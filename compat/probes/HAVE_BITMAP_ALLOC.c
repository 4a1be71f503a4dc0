// SPDX-License-Identifier: GPL-2.0-only
/* 4.19 added bitmap_alloc(). */
#include "probe.h"
#include <linux/bitmap.h>

PROBE_NAME(bitmap_alloc);
