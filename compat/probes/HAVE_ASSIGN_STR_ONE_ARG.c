// SPDX-License-Identifier: GPL-2.0-only
/* 6.10 dropped __assign_str()'s second argument. */
#include "probe.h"
#include <linux/stringify.h>

/* In quotes, to keep its macros out of the header that all probes share. */
#include "trace/stages/stage6_event_callback.h"

#ifndef CONTROL
#ifndef __assign_str
#error Before 5.18 the macro is out of reach, and has two arguments.
#endif
PROBE_ASSERT(sizeof(__stringify(__assign_str(a))));
#else
PROBE_ASSERT(sizeof(__stringify(__assign_str(a, b))));
#endif
