// SPDX-License-Identifier: GPL-2.0-only
/* 5.16 describes a counter by more than its name, and can switch some off. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_STRUCT(rdma_stat_desc);
