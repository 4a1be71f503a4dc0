// SPDX-License-Identifier: GPL-2.0-only
/* 4.16 added the IDR's calls for unsigned ids. */
#include "probe.h"
#include <linux/idr.h>

PROBE_NAME(idr_alloc_u32);
