// SPDX-License-Identifier: GPL-2.0-only
/* 5.3 allocates a CQ in the core. The verbs adapter reaches no further down. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_ONLY(PROBE_MEMBER(ib_device_ops, size_ib_cq));
