// SPDX-License-Identifier: GPL-2.0-only
/* 6.1 added this. */
#include "probe.h"
#include <linux/random.h>

PROBE_NAME(get_random_u8);
