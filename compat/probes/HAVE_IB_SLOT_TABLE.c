// SPDX-License-Identifier: GPL-2.0-only
/* 5.0 moved the callbacks from ib_device into a table, and left most of their types alone. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_device, ops);
