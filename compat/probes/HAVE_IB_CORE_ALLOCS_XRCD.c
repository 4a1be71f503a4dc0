// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 allocates XRC domains and counters in the core. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, size_ib_xrcd));
