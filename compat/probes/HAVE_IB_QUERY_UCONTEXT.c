// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 lets another process query a context. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, query_ucontext));
