// SPDX-License-Identifier: GPL-2.0-only
/* 6.10, and stable releases, can name the type of a driver's own QP. */
#include "probe.h"
#include <rdma/rdma_netlink.h>

PROBE_NAME(RDMA_NLDEV_ATTR_RES_SUBTYPE);
