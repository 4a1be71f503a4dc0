// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 counts DMA blocks from the address that the device sees. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_MEMBER(ib_umem, iova);
