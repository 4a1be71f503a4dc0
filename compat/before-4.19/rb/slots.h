/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RB_SLOTS_H
#define RB_BEFORE_4_19_RB_SLOTS_H

/*
 * Hands 4.19's callbacks to 4.14's ib_device. Each goes into the member of its name as it is, unless
 * RB_PUT_<verb> is one of the following. An older folder's file of this name may change that again.
 */
#include <linux/sched/mm.h>
#include <linux/sched/task.h>

/* This function goes there in its place, if the driver has the callback. */
#define RB_THROUGH(f) ~, THROUGH, f
/* The core has no such callback. */
#define RB_NO_SLOT ~, NO_SLOT, ~

#define RB_PUT_add_gid RB_THROUGH(rb_4_14_add_gid)
static inline int rb_4_14_add_gid(struct ib_device *ibdev, u8 port, unsigned int index,
				  const union ib_gid *gid, const rb_core_gid_attr *core,
				  void **context)
{
	struct ib_gid_attr attr = {
		core->ndev, ibdev, *gid, rb_member(core, gid_type), index, port
	};

	return rb_slots(ibdev)->add_gid(&attr, context);
}

#define RB_PUT_del_gid RB_THROUGH(rb_4_14_del_gid)
static inline int rb_4_14_del_gid(struct ib_device *ibdev, u8 port, unsigned int index,
				  void **context)
{
	struct ib_gid_attr attr = { .device = ibdev, .index = index, .port_num = port };
	int err = rb_slots(ibdev)->del_gid(&attr, context);

	/* The driver has let go of it, and this core may delete an entry twice. */
	*context = NULL;
	return err;
}

#define RB_PUT_create_ah RB_THROUGH(rb_4_14_create_ah)
static inline struct ib_ah *rb_4_14_create_ah(struct ib_pd *pd, rb_core_ah_attr *core,
					      struct ib_udata *udata)
{
	struct ib_gid_attr source = {};
	struct rdma_ah_attr attr;
	struct ib_ah *ah;
	int err = 0;

#ifdef HAVE_IB_AH_TYPE
	/* The driver finds the MAC address for a user. The kernel's own callers bring it. */
	if (udata && core->type == RDMA_AH_ATTR_TYPE_ROCE && core->ah_flags & IB_AH_GRH)
		err = ib_resolve_eth_dmac(pd->device, core);
#endif
	err = err ?: rb_ah_attr_from_core(&attr, &source, pd->device, core);
	ah = err ? ERR_PTR(err) : rb_slots(pd->device)->create_ah(pd, &attr, udata);
	dev_put(source.ndev);
	return ah;
}

#define RB_PUT_query_ah RB_THROUGH(rb_4_14_query_ah)
static inline int rb_4_14_query_ah(struct ib_ah *ah, rb_core_ah_attr *core)
{
	struct rdma_ah_attr attr = {};
	int err = rb_slots(ah->device)->query_ah(ah, &attr);

	rb_ah_attr_to_core(core, &attr);
	return err;
}

#define RB_PUT_modify_qp RB_THROUGH(rb_4_14_modify_qp)
static inline int rb_4_14_modify_qp(struct ib_qp *qp, rb_core_qp_attr *from, int mask,
				    struct ib_udata *udata)
{
	struct ib_gid_attr source = {}, alt_source = {};
	struct ib_qp_attr attr = {}, *to = &attr;
	int err = 0;

	RB_QP_MEMBERS(RB_COPY);
	if (mask & IB_QP_AV)
		err = rb_ah_attr_from_core(&attr.ah_attr, &source, qp->device, &from->ah_attr);
	if (!err && mask & IB_QP_ALT_PATH)
		err = rb_ah_attr_from_core(&attr.alt_ah_attr, &alt_source, qp->device,
					   &from->alt_ah_attr);
	err = err ?: rb_slots(qp->device)->modify_qp(qp, &attr, mask, udata);
	dev_put(source.ndev);
	dev_put(alt_source.ndev);
	return err;
}

#define RB_PUT_query_qp RB_THROUGH(rb_4_14_query_qp)
static inline int rb_4_14_query_qp(struct ib_qp *qp, rb_core_qp_attr *core, int mask,
				   struct ib_qp_init_attr *init)
{
	struct ib_qp_attr attr = {};
	int err;

	memset(init, 0, sizeof(*init));
	err = rb_slots(qp->device)->query_qp(qp, &attr, mask, init);
	rb_qp_attr_to_core(core, &attr);
	return err;
}

#define RB_PUT_query_port RB_THROUGH(rb_4_14_query_port)
static inline int rb_4_14_query_port(struct ib_device *ibdev, u8 port, struct ib_port_attr *attr)
{
	int err;

	/* Before 4.11 the driver clears it. */
	memset(attr, 0, sizeof(*attr));
	err = rb_slots(ibdev)->query_port(ibdev, port, attr);
	if (rdma_port_get_link_layer(ibdev, port) == IB_LINK_LAYER_ETHERNET)
		attr->port_cap_flags |= IB_PORT_IP_BASED_GIDS;
#ifdef HAVE_IB_AH_TYPE
	attr->grh_required = ibdev->port_immutable && ibdev->port_immutable[port].core_cap_flags &
							      RDMA_CORE_CAP_IB_GRH_REQUIRED;
#endif
	return err;
}

#define RB_PUT_create_flow RB_THROUGH(rb_4_14_create_flow)
static inline struct ib_flow *rb_4_14_create_flow(struct ib_qp *qp, struct ib_flow_attr *attr,
						  int domain)
{
	/* 4.4's core does not check this. */
	if (qp->qp_type != IB_QPT_UD && qp->qp_type != IB_QPT_RAW_PACKET)
		return ERR_PTR(-EINVAL);
	return rb_slots(qp->device)->create_flow(qp, attr, domain, NULL);
}

#define RB_POST(verb, core, request)                                                           \
	static inline int rb_4_14_##verb(struct core *queue, struct request *wr,               \
					 struct request **bad)                                 \
	{                                                                                      \
		return rb_slots(queue->device)->verb(queue, wr, (const struct request **)bad); \
	}

#define RB_PUT_post_send RB_THROUGH(rb_4_14_post_send)
#define RB_PUT_post_recv RB_THROUGH(rb_4_14_post_recv)
#define RB_PUT_post_srq_recv RB_THROUGH(rb_4_14_post_srq_recv)
RB_POST(post_send, ib_qp, ib_send_wr)
RB_POST(post_recv, ib_qp, ib_recv_wr)
RB_POST(post_srq_recv, ib_srq, ib_recv_wr)

/*
 * The driver takes its registers away from the context's owner. A mapping becomes private memory,
 * so that a doorbell kills nobody.
 */
#define RB_PUT_disassociate_ucontext RB_THROUGH(rb_4_14_disassociate_ucontext)
static inline void rb_4_14_disassociate_ucontext(struct ib_ucontext *context)
{
	struct task_struct *owner = get_pid_task(rb_member(context, tgid), PIDTYPE_PID);
	struct mm_struct *mm = owner ? get_task_mm(owner) : NULL;
	struct vm_area_struct *vma;

	if (mm) {
		down_write(&mm->mmap_sem);
		for (vma = mm->mmap; vma; vma = vma->vm_next) {
			if (!(vma->vm_flags & VM_PFNMAP) || vma->vm_private_data != context)
				continue;
			zap_vma_ptes(vma, vma->vm_start, vma->vm_end - vma->vm_start);
			vma->vm_flags &= ~(VM_SHARED | VM_MAYSHARE);
			vma->vm_ops = NULL;
			vma->vm_private_data = NULL;
		}
		up_write(&mm->mmap_sem);
		mmput(mm);
	}
	if (owner)
		put_task_struct(owner);
	rb_slots(context->device)->disassociate_ucontext(context);
}

#include_next <rb/slots.h>

#define RB_PUT(verb) RB_CHOOSE_PUT(verb, RB_PUT_##verb)
#define RB_CHOOSE_PUT(verb, is...) RB_CHOSEN_PUT(verb, is, SAME, ~, ~)
#define RB_CHOSEN_PUT(verb, first, kind, f, ...) RB_PLACE_##kind(verb, f)
#define RB_PLACE_SAME(verb, f) ibdev->verb = rb_slots(ibdev)->verb;
#define RB_PLACE_THROUGH(verb, f) ibdev->verb = rb_slots(ibdev)->verb ? f : NULL;
#define RB_PLACE_NO_SLOT(verb, f)

static inline int rb_register_unnamed(struct ib_device *ibdev, void *port_callback)
{
	/* clang-format off */
	RB_LASTING_VERBS(RB_PUT)
	RB_PUT(add_gid) RB_PUT(alloc_hw_stats) RB_PUT(alloc_mr) RB_PUT(alloc_mw) RB_PUT(create_ah)
	RB_PUT(create_cq) RB_PUT(create_flow) RB_PUT(create_rwq_ind_table) RB_PUT(create_wq)
	RB_PUT(del_gid) RB_PUT(destroy_flow) RB_PUT(destroy_rwq_ind_table) RB_PUT(destroy_wq)
	RB_PUT(disassociate_ucontext) RB_PUT(drain_rq) RB_PUT(drain_sq) RB_PUT(get_dev_fw_str)
	RB_PUT(get_hw_stats) RB_PUT(get_netdev) RB_PUT(get_port_immutable) RB_PUT(map_mr_sg)
	RB_PUT(modify_qp) RB_PUT(modify_wq) RB_PUT(post_recv) RB_PUT(post_send) RB_PUT(post_srq_recv)
	RB_PUT(process_mad) RB_PUT(query_ah) RB_PUT(query_device) RB_PUT(query_qp) RB_PUT(rereg_user_mr)
#ifdef HAVE_IB_AH_TYPE
	RB_PUT(get_vf_config) RB_PUT(get_vf_stats) RB_PUT(set_vf_guid) RB_PUT(set_vf_link_state)
#endif
		/* clang-format on */
		return ib_register_device(ibdev, port_callback);
}
#undef ib_register_device

#endif
