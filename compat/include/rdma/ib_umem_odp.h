/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_UMEM_ODP_H
#define RB_RDMA_IB_UMEM_ODP_H

#include_next <rdma/ib_umem_odp.h>

#ifndef HAVE_IB_ODP_HMM
/* For code that runs only with CONFIG_MLX5_ODP, which is off here. */
#define ib_umem_odp_get(...) ERR_PTR(-EOPNOTSUPP)
#define IB_UVERBS_ADVISE_MR_ADVICE_PREFETCH_NO_FAULT 2
#endif

#ifndef HAVE_IB_DEVICE_OPS
#define ib_umem_odp rb_umem_odp
#define to_ib_umem_odp(base) container_of(base, struct rb_umem_odp, umem)
#define ib_umem_odp_num_pages(odp) ((void)(odp), 0)

struct rb_umem_odp {
	struct ib_umem umem;
	struct mutex umem_mutex;
	void *private;
};
#endif

#endif
