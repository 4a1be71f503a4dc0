/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_SMI_H
#define RB_RDMA_IB_SMI_H

#include_next <rdma/ib_smi.h>

#ifndef HAVE_IB_INIT_QUERY_MAD
static inline void ib_init_query_mad(struct ib_smp *mad)
{
	mad->base_version = IB_MGMT_BASE_VERSION;
	mad->mgmt_class = IB_MGMT_CLASS_SUBN_LID_ROUTED;
	mad->class_version = 1;
	mad->method = IB_MGMT_METHOD_GET;
}
#endif

#endif
