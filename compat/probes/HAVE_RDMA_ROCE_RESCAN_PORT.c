// SPDX-License-Identifier: GPL-2.0-only
/* 6.13, and stable 6.12, let a driver drop and rescan the GIDs of one port. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(rdma_roce_rescan_port);
