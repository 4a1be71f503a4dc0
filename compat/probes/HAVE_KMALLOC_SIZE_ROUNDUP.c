// SPDX-License-Identifier: GPL-2.0-only
/* 6.1 added this call. Any kernel that has it aligns a power of two to its size, as 5.4 promised. */
#include "probe.h"
#include <linux/slab.h>

PROBE_NAME(kmalloc_size_roundup);
