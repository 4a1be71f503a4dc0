// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 keeps the pages in an sg_append_table. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_MEMBER(ib_umem, sgt_append);
