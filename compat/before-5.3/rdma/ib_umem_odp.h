/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_3_RDMA_IB_UMEM_ODP_H
#define RB_BEFORE_5_3_RDMA_IB_UMEM_ODP_H

#include_next <rdma/ib_umem_odp.h>

#define ib_umem_odp rb_umem_odp
#define to_ib_umem_odp(base) container_of(base, struct rb_umem_odp, umem)
#define ib_umem_odp_num_pages(odp) ((void)(odp), 0)

struct rb_umem_odp {
	struct ib_umem umem;
	struct mutex umem_mutex;
	void *private;
};

#endif
