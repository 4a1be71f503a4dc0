// SPDX-License-Identifier: GPL-2.0-only
/* 5.16 can pin a dma-buf. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_ONLY(PROBE_MEMBER(ib_umem_dmabuf, pinned));
