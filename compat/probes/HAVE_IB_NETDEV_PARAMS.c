// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 has ib_core allocate IPoIB's netdev. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_STRUCT(rdma_netdev_alloc_params);
