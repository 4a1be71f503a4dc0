// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 named this capability bit. */
#include "probe.h"
#include <rdma/ib_mad.h>

PROBE_NAME(IB_PORT_LINK_SPEED_NDR_SUP);
