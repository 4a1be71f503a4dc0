/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RDMA_IB_VERBS_H
#define RB_BEFORE_4_4_RDMA_IB_VERBS_H

#include_next <rdma/ib_verbs.h>

/* 4.4's verbs over 3.10's. */
#include <rb/flows.h>
#include <rb/gids.h>
#include <rb/work_requests.h>

struct ib_mad_hdr;

struct ib_cq_init_attr {
	unsigned int cqe;
	int comp_vector;
	u32 flags;
};

#define ib_create_cq(ibdev, on_completion, on_event, context, attr) \
	ib_create_cq(ibdev, on_completion, on_event, context, (attr)->cqe, (attr)->comp_vector)
#define rb_local_dma_lkey(pd) ((pd)->device->local_dma_lkey)

/* The core goes by a port's link layer alone. */
struct ib_port_immutable {
	int pkey_tbl_len, gid_tbl_len;
	u32 core_cap_flags, max_mad_size;
};

#define RDMA_CORE_CAP_IB_CM 0
#define RDMA_CORE_CAP_IB_MAD 0
#define RDMA_CORE_PORT_IBA_IB 0
#define RDMA_CORE_PORT_IBA_ROCE 0
#define rdma_start_port(ibdev) 1
#define rdma_end_port(ibdev) ((ibdev)->phys_port_cnt)
#define rdma_protocol_ib(ibdev, port) \
	(rdma_port_get_link_layer(ibdev, port) == IB_LINK_LAYER_INFINIBAND)
#define rdma_cap_eth_ah(ibdev, port) (!rdma_protocol_ib(ibdev, port))
#define rdma_cap_roce_gid_table rdma_cap_eth_ah

/* Only an SR-IOV master reads these, and rb/slots.h refuses one that has an Ethernet port. */
#define IB_WC_WITH_SMAC 0
#define IB_WC_WITH_VLAN 0
#define RB_MEMBER_smac RB_NOWHERE(u8[6])
#define RB_MEMBER_vlan_id RB_NOWHERE(u16)

/* There are no extended commands, so no user can ask for any of these. */
#define RB_MEMBER_uverbs_ex_cmd_mask RB_NOWHERE(u64)
#define RB_MEMBER_hca_core_clock RB_NOWHERE(u64)
#define RB_MEMBER_timestamp_mask RB_NOWHERE(u64)
#define RB_MEMBER_tgid RB_NOWHERE(struct pid *)
#define IB_USER_VERBS_EX_CMD_CREATE_CQ IB_USER_VERBS_CMD_CREATE_CQ
#define IB_USER_VERBS_EX_CMD_CREATE_QP IB_USER_VERBS_CMD_CREATE_QP
#define IB_USER_VERBS_EX_CMD_QUERY_DEVICE IB_USER_VERBS_CMD_QUERY_DEVICE
#define IB_CQ_FLAGS_TIMESTAMP_COMPLETION 0
#define IB_DEVICE_RAW_IP_CSUM 0
#define IB_ACCESS_ON_DEMAND 0
#define IB_QP_CREATE_USE_GFP_NOIO 0

/* Nor can anybody register a region again. */
#define IB_MR_REREG_TRANS 1
#define IB_MR_REREG_PD 2
#define IB_MR_REREG_ACCESS 4

/* 3.11's numbers. mlx4 takes them for its own kinds of QP. */
#define IB_QPT_RESERVED1 0x1000

#endif
