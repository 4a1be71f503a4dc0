// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 takes a user's mappings away when a device goes. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(rdma_user_mmap_io);
