/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RDMA_IB_CACHE_H
#define RB_BEFORE_4_19_RDMA_IB_CACHE_H

/* The header below includes the kernel's, at the point where that must come. */
#include <rdma/ib_verbs.h>

#endif
