// SPDX-License-Identifier: GPL-2.0-only
/* 6.15, and stable 6.12, added this. */
#include "probe.h"
#include <linux/refcount.h>

PROBE_NAME(refcount_set_release);
