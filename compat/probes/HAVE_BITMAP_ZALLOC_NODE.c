// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 added this. */
#include "probe.h"
#include <linux/bitmap.h>

PROBE_NAME(bitmap_zalloc_node);
