// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 derives the UDP port of RoCE from a flow label. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(rdma_calc_flow_label);
