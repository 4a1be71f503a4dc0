// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 added this. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(rdma_get_udp_sport);
