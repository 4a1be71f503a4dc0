// SPDX-License-Identifier: GPL-2.0-only
/* 5.0 added links of two lanes, their rates, and a second word of port capabilities. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(IB_WIDTH_2X);
