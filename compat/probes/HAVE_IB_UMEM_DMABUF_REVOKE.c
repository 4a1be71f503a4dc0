// SPDX-License-Identifier: GPL-2.0-only
/* 6.12 can pin a dma-buf for another device, and revoke it. */
#include "probe.h"
#include <rdma/ib_umem.h>

PROBE_NAME(ib_umem_dmabuf_revoke);
