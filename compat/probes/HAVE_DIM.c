// SPDX-License-Identifier: GPL-2.0-only
/* 5.3 gave net_dim.h new names, in dim.h. */
#include "probe.h"
#include <linux/dim.h>

PROBE_STRUCT(dim);
