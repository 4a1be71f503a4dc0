/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RB_SLOT_TABLE_H
#define RB_BEFORE_4_19_RB_SLOT_TABLE_H

/*
 * The callbacks of 4.19's ib_device, which before-5.3 fills as if they were the core's. It keeps
 * them at the start of its own part of the device. rb/slots.h hands them to the real one.
 */
struct ib_mr_status;
struct ifla_vf_info;
struct ifla_vf_stats;
struct uverbs_attr_bundle;

typedef struct {
#ifdef RB_OLDER_STATE
	RB_OLDER_STATE;
#endif
	int (*add_gid)(const struct ib_gid_attr *, void **);
	struct rdma_hw_stats *(*alloc_hw_stats)(struct ib_device *, u8);
	struct ib_mr *(*alloc_mr)(struct ib_pd *, enum ib_mr_type, u32);
	struct ib_mw *(*alloc_mw)(struct ib_pd *, enum ib_mw_type, struct ib_udata *);
	struct ib_ah *(*create_ah)(struct ib_pd *, struct rdma_ah_attr *, struct ib_udata *);
	struct ib_cq *(*create_cq)(struct ib_device *, const struct ib_cq_init_attr *,
				   struct ib_ucontext *, struct ib_udata *);
	struct ib_flow *(*create_flow)(struct ib_qp *, struct ib_flow_attr *, int,
				       struct ib_udata *);
	struct ib_rwq_ind_table *(*create_rwq_ind_table)(struct ib_device *,
							 struct ib_rwq_ind_table_init_attr *,
							 struct ib_udata *);
	struct ib_wq *(*create_wq)(struct ib_pd *, struct ib_wq_init_attr *, struct ib_udata *);
	int (*del_gid)(const struct ib_gid_attr *, void **);
	int (*destroy_flow)(struct ib_flow *);
	int (*destroy_rwq_ind_table)(struct ib_rwq_ind_table *);
	int (*destroy_wq)(struct ib_wq *);
	void (*disassociate_ucontext)(struct ib_ucontext *);
	void (*drain_rq)(struct ib_qp *);
	void (*drain_sq)(struct ib_qp *);
	void (*get_dev_fw_str)(struct ib_device *, char *);
	int (*get_hw_stats)(struct ib_device *, struct rdma_hw_stats *, u8, int);
	struct net_device *(*get_netdev)(struct ib_device *, u8);
	int (*get_port_immutable)(struct ib_device *, u8, struct ib_port_immutable *);
	int (*map_mr_sg)(struct ib_mr *, struct scatterlist *, int, unsigned int *);
	int (*modify_qp)(struct ib_qp *, struct ib_qp_attr *, int, struct ib_udata *);
	int (*modify_wq)(struct ib_wq *, struct ib_wq_attr *, u32, struct ib_udata *);
	int (*post_recv)(struct ib_qp *, const struct ib_recv_wr *, const struct ib_recv_wr **);
	int (*post_send)(struct ib_qp *, const struct ib_send_wr *, const struct ib_send_wr **);
	int (*post_srq_recv)(struct ib_srq *, const struct ib_recv_wr *,
			     const struct ib_recv_wr **);
	int (*process_mad)(struct ib_device *, int, u8, const struct ib_wc *, const struct ib_grh *,
			   const struct ib_mad_hdr *, size_t, struct ib_mad_hdr *, size_t *, u16 *);
	int (*query_ah)(struct ib_ah *, struct rdma_ah_attr *);
	int (*query_device)(struct ib_device *, struct ib_device_attr *, struct ib_udata *);
	int (*query_qp)(struct ib_qp *, struct ib_qp_attr *, int, struct ib_qp_init_attr *);
	int (*rereg_user_mr)(struct ib_mr *, int, u64, u64, u64, int, struct ib_pd *,
			     struct ib_udata *);

	/* clang-format off */
/* The types of these have been the same since 3.10. */
#define RB_LASTING_VERBS(X) \
	X(alloc_pd) X(alloc_ucontext) X(alloc_xrcd) X(attach_mcast) X(create_qp) X(create_srq) \
	X(dealloc_mw) X(dealloc_pd) X(dealloc_ucontext) X(dealloc_xrcd) X(dereg_mr) X(destroy_ah) \
	X(destroy_cq) X(destroy_qp) X(destroy_srq) X(detach_mcast) X(get_dma_mr) X(get_link_layer) \
	X(mmap) X(modify_cq) X(modify_device) X(modify_port) X(modify_srq) X(poll_cq) X(query_gid) \
	X(query_pkey) X(query_port) X(query_srq) X(reg_user_mr) X(req_notify_cq) X(resize_cq)
#define RB_AS_IN_CORE_DEVICE(verb) typeof(((struct ib_device *)0)->verb) verb;
	RB_LASTING_VERBS(RB_AS_IN_CORE_DEVICE)
	/* clang-format on */

	/* Only mlx5 has these. The core takes none of the last four. */
	int (*check_mr_status)(struct ib_mr *, u32, struct ib_mr_status *);
	int (*get_vf_config)(struct ib_device *, int, u8, struct ifla_vf_info *);
	int (*get_vf_stats)(struct ib_device *, int, u8, struct ifla_vf_stats *);
	int (*set_vf_guid)(struct ib_device *, int, u8, u64, int);
	int (*set_vf_link_state)(struct ib_device *, int, u8, int);
	const void *alloc_rdma_netdev, *create_counters, *destroy_counters, *read_counters;
} rb_slots_t;

#define rb_slots(ibdev) ((rb_slots_t *)(ibdev)->dev.platform_data)

#endif
