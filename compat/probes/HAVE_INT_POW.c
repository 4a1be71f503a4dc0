// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 shares this with drivers. */
#include "probe.h"
#include <linux/kernel.h>

PROBE_NAME(int_pow);
