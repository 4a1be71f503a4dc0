/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RDMA_IB_MAD_H
#define RB_BEFORE_4_4_RDMA_IB_MAD_H

#include_next <rdma/ib_mad.h>

#define IB_MGMT_MAD_SIZE 256
#define ib_create_send_mad(agent, qpn, pkey, rmpp, header, data, gfp, version) \
	ib_create_send_mad(agent, qpn, pkey, rmpp, header, data, gfp)
#define ib_register_mad_agent(ibdev, port, type, request, rmpp, sent, received, context, flags) \
	ib_register_mad_agent(ibdev, port, type, request, rmpp, sent, received, context)

#endif
