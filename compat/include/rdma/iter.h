/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_ITER_H
#define RB_RDMA_ITER_H

#include_next <rdma/iter.h>

/* Where there is no such header, its contents are still in this one and in ib_verbs.h. */
#include <rdma/ib_umem.h>

#endif
