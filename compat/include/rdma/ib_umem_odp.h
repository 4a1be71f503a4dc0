/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_UMEM_ODP_H
#define RB_RDMA_IB_UMEM_ODP_H

#include_next <rdma/ib_umem_odp.h>

#ifdef HAVE_IB_ODP_HMM
#define RB_ODP_NOTIFIER(ops) struct rb_no_thunk
#define rb_umem_odp_of(interval) container_of(interval, struct ib_umem_odp, notifier)
#define rb_umem_odp_get(pd, ...) ib_umem_odp_get(__VA_ARGS__)
#define rb_umem_odp_alloc_implicit(pd, ...) ib_umem_odp_alloc_implicit(__VA_ARGS__)
#else
/* No request has this number, so the advice is refused. */
#define IB_UVERBS_ADVISE_MR_ADVICE_PREFETCH_NO_FAULT BIT_ULL(32)

#if defined(HAVE_IB_ODP_CHILDREN) && defined(CONFIG_INFINIBAND_ON_DEMAND_PAGING)
#include <rb/umem_odp.h>
#else
/* For code that runs only with CONFIG_MLX5_ODP, which is off here. */
#define rb_umem_odp_get(...) ERR_PTR(-EOPNOTSUPP)
#endif
#endif

#endif
