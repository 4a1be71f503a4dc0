// SPDX-License-Identifier: GPL-2.0-only
/* 4.11 renamed get_random_int(). */
#include "probe.h"
#include <linux/random.h>

PROBE_NAME(get_random_u32);
