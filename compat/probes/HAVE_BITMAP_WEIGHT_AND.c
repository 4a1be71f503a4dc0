// SPDX-License-Identifier: GPL-2.0-only
/* 6.1 added this, and made weights unsigned. */
#include "probe.h"
#include <linux/bitmap.h>

PROBE_NAME(bitmap_weight_and);
