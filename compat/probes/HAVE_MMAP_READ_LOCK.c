// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 wrapped mmap_sem. */
#include "probe.h"
#include <linux/mm.h>

PROBE_NAME(mmap_read_lock);
