// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 registers memory of a dma-buf. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_STRUCT(ib_umem_dmabuf);
