// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 removed fast memory regions. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(ib_alloc_fmr);
