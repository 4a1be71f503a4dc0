// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 renamed IB_TM_CAP_RC. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(IB_TM_CAP_RNDV_RC);
