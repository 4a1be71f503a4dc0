/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_UMEM_ODP_H
#define RB_RDMA_IB_UMEM_ODP_H

#include_next <rdma/ib_umem_odp.h>

#ifndef HAVE_IB_ODP_HMM
/* For code that runs only with CONFIG_MLX5_ODP, which is off here. */
#define ib_umem_odp_get(...) ERR_PTR(-EOPNOTSUPP)
#define IB_UVERBS_ADVISE_MR_ADVICE_PREFETCH_NO_FAULT 2
#endif

#endif
