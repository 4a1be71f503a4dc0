// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 tracks each QP unless the driver says not to. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(rdma_restrack_no_track);
