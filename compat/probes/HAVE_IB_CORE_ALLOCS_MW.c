// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 allocates memory windows and indirection tables in the core. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_device_ops, size_ib_mw);
