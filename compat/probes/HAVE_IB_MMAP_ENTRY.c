// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 keeps track of what a context may map. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_STRUCT(rdma_user_mmap_entry);
