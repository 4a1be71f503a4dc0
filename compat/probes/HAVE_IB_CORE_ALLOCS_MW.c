// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 allocates memory windows and indirection tables in the core. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, size_ib_mw));
