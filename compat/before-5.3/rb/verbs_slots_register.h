/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_SLOTS_REGISTER_H
#define RB_RB_VERBS_SLOTS_REGISTER_H

/* The part of the verbs adapter that registers an ib_device whose core allocates no objects. */

/* No object ever gets this far, and the core registers no device without them. */
static inline int rb_no_post_send(struct ib_qp *qp, const struct ib_send_wr *wr,
				  const struct ib_send_wr **bad)
{
	*bad = wr;
	return -EOPNOTSUPP;
}

static inline int rb_no_post_recv(struct ib_qp *qp, const struct ib_recv_wr *wr,
				  const struct ib_recv_wr **bad)
{
	*bad = wr;
	return -EOPNOTSUPP;
}

static inline int rb_no_poll_cq(struct ib_cq *cq, int count, struct ib_wc *wc)
{
	return -EOPNOTSUPP;
}

static inline int rb_no_req_notify_cq(struct ib_cq *cq, enum ib_cq_notify_flags flags)
{
	return -EOPNOTSUPP;
}

static inline struct ib_mr *rb_no_get_dma_mr(struct ib_pd *pd, int access)
{
	return ERR_PTR(-EOPNOTSUPP);
}

/* This core calls whatever the masks offer, so a user could make it call NULL. */
static inline void rb_drop_commands(struct ib_device *ibdev)
{
#define RB_NEEDS(verb, commands) (rb_slots(ibdev)->verb ? 0 : (commands))
	ibdev->uverbs_cmd_mask &= ~(
		RB_NEEDS(rereg_user_mr, RB_CMD(REREG_MR)) |
		RB_NEEDS(alloc_mw, RB_CMD(ALLOC_MW) | RB_CMD(DEALLOC_MW)) |
		RB_NEEDS(resize_cq, RB_CMD(RESIZE_CQ)) | RB_NEEDS(query_qp, RB_CMD(QUERY_QP)) |
		RB_NEEDS(attach_mcast, RB_CMD(ATTACH_MCAST) | RB_CMD(DETACH_MCAST)) |
		RB_NEEDS(create_srq,
			 RB_CMD(CREATE_SRQ) | RB_CMD(CREATE_XSRQ) | RB_CMD(DESTROY_SRQ)) |
		RB_NEEDS(modify_srq, RB_CMD(MODIFY_SRQ)) | RB_NEEDS(query_srq, RB_CMD(QUERY_SRQ)) |
		RB_NEEDS(alloc_xrcd, RB_CMD(OPEN_XRCD) | RB_CMD(CLOSE_XRCD) | RB_CMD(OPEN_QP)));
	rb_member(ibdev, uverbs_ex_cmd_mask) &=
		~(RB_NEEDS(modify_cq, RB_EX(MODIFY_CQ)) |
		  RB_NEEDS(create_flow, RB_EX(CREATE_FLOW) | RB_EX(DESTROY_FLOW)) |
		  RB_NEEDS(create_wq, RB_EX(CREATE_WQ) | RB_EX(MODIFY_WQ) | RB_EX(DESTROY_WQ)) |
		  RB_NEEDS(create_rwq_ind_table,
			   RB_EX(CREATE_RWQ_IND_TBL) | RB_EX(DESTROY_RWQ_IND_TBL)));
#undef RB_NEEDS
}

#ifndef HAVE_IB_SYSFS_GROUP
static inline void rdma_set_device_sysfs_group(struct ib_device *ibdev,
					       const struct attribute_group *group)
{
	rb_ib_device(ibdev)->groups[0] = group;
	ibdev->dev.groups = rb_ib_device(ibdev)->groups;
}
#endif

#ifdef HAVE_IB_SGID_ATTR
#define rb_register_unnamed (ib_register_device)
#else
#include <rb/slots.h>
#endif

static inline int rb_register_slots(struct ib_device *ibdev, const char *name)
{
	ibdev->owner = rb_ib_ops(ibdev)->owner;
	rb_member(ibdev, driver_id) = rb_ib_ops(ibdev)->driver_id;
	ibdev->uverbs_abi_ver = rb_ib_ops(ibdev)->uverbs_abi_ver;
	rb_slots(ibdev)->get_netdev = rb_slots(ibdev)->get_netdev ?: rb_ib_get_netdev;
	if (!rb_serves_kernel(ibdev)) {
		rb_slots(ibdev)->post_send = rb_no_post_send;
		rb_slots(ibdev)->post_recv = rb_no_post_recv;
		rb_slots(ibdev)->poll_cq = rb_no_poll_cq;
		rb_slots(ibdev)->req_notify_cq = rb_no_req_notify_cq;
		rb_slots(ibdev)->get_dma_mr = rb_no_get_dma_mr;
	}
	rb_drop_commands(ibdev);
#ifdef HAVE_IB_SYSFS_GROUP
	return ib_register_device(ibdev, name, NULL);
#else
	strscpy(ibdev->name, name, sizeof(ibdev->name));
	return rb_register_unnamed(ibdev, NULL);
#endif
}

#endif
