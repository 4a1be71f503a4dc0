// SPDX-License-Identifier: GPL-2.0-only
/* 6.7 added the XDR link speed. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(IB_SPEED_XDR);
