// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 pages on demand through HMM. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>
#include <rdma/ib_umem_odp.h>

PROBE_NAME(IB_UVERBS_ADVISE_MR_ADVICE_PREFETCH_NO_FAULT);
