// SPDX-License-Identifier: GPL-2.0-only
/* 5.6 announces only the route in use, as a replacement. This came with it. */
#include "probe.h"
#include <net/ip_fib.h>

PROBE_NAME(fib_alias_hw_flags_set);
