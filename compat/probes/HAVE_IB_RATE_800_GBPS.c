// SPDX-License-Identifier: GPL-2.0-only
/* 6.7 added this static rate. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(IB_RATE_800_GBPS);
