// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 added the XArray. */
#include "probe.h"
#include <linux/xarray.h>

PROBE_STRUCT(xarray);
