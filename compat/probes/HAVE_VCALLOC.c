// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 added this. */
#include "probe.h"
#include <linux/vmalloc.h>

#ifndef vcalloc
PROBE_NAME(vcalloc);
#elif defined(CONTROL)
#error 6.10 made it a macro.
#endif
