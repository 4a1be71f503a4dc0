// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 added this, and ib_umem_dma_offset(). */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_NAME(ib_umem_find_best_pgoff);
