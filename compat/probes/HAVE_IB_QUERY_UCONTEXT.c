// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 lets another process query a context. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_device_ops, query_ucontext);
