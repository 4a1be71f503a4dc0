/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_SLOTS_H
#define RB_RB_VERBS_SLOTS_H

/*
 * What goes into the slots of a core that allocates no objects; rb/verbs_table.h has ours.
 * Each does what 5.3's core does around the driver: allocating and freeing objects, and telling
 * it whose they are.
 */
#ifndef HAVE_IB_USER_MMAP_IO
#include <linux/sched/mm.h>
#include <linux/sched/task.h>
#endif

#define rb_context(object) ((object)->uobject ? (object)->uobject->context : NULL)
#define rb_udata(from, context) ((from) ? &(struct rb_udata){ *(from), context }.udata : NULL)
/* That a destroyed object was a user's, a driver knows by getting udata. */
#define rb_owner(object) \
	((object)->uobject ? &(struct rb_udata){ .context = rb_context(object) }.udata : NULL)

/*
 * A newer core keeps its own users off a device that lacks these. This one insists on having
 * them, and then offers the device to all: so the first object that they ask for is refused.
 */
static inline bool rb_serves_kernel(struct ib_device *ibdev)
{
	const struct ib_device_ops *ops = rb_ib_ops(ibdev);

	return ops->get_dma_mr && ops->post_send && ops->post_recv && ops->poll_cq &&
	       ops->req_notify_cq;
}

/* Starts a slot: declares "object", and gives it its device. */
#define RB_ALLOCATE(core, ibdev, gfp)                         \
	struct core *object;                                  \
                                                              \
	if (!udata && !rb_serves_kernel(ibdev))               \
		return ERR_PTR(-EOPNOTSUPP);                  \
	object = kzalloc(rb_ib_ops(ibdev)->size_##core, gfp); \
	if (!object)                                          \
		return ERR_PTR(-ENOMEM);                      \
	object->device = (ibdev)

#define RB_CALL(verb, object, ...) rb_ib_ops((object)->device)->verb(object, ##__VA_ARGS__)

static inline struct ib_ucontext *rb_slot_alloc_ucontext(struct ib_device *ibdev,
							 struct ib_udata *udata)
{
	RB_ALLOCATE(ib_ucontext, ibdev, GFP_KERNEL);
	return rb_created(object, RB_CALL(alloc_ucontext, object, rb_udata(udata, object)));
}

static inline struct ib_pd *rb_slot_alloc_pd(struct ib_device *ibdev, struct ib_ucontext *context,
					     struct ib_udata *udata)
{
	RB_ALLOCATE(ib_pd, ibdev, GFP_KERNEL);
	return rb_created(object, RB_CALL(alloc_pd, object, rb_udata(udata, context)));
}

static inline struct ib_cq *rb_slot_create_cq(struct ib_device *ibdev,
					      const struct ib_cq_init_attr *attr,
					      struct ib_ucontext *context, struct ib_udata *udata)
{
	RB_ALLOCATE(ib_cq, ibdev, GFP_KERNEL);
	return rb_created(object, RB_CALL(create_cq, object, attr, rb_udata(udata, context)));
}

static inline struct ib_srq *rb_slot_create_srq(struct ib_pd *pd, struct ib_srq_init_attr *attr,
						struct ib_udata *udata)
{
	RB_ALLOCATE(ib_srq, pd->device, GFP_KERNEL);
	object->pd = pd;
	object->srq_type = attr->srq_type;
	object->event_handler = attr->event_handler;
	object->srq_context = attr->srq_context;
	return rb_created(object,
			  RB_CALL(create_srq, object, attr, rb_udata(udata, rb_context(pd))));
}

static inline struct ib_ah *rb_slot_create_ah(struct ib_pd *pd,
					      struct rdma_ah_attr *attr RB_AH_FLAGS(flags),
					      struct ib_udata *udata)
{
	RB_ALLOCATE(ib_ah, pd->device, GFP_ATOMIC);
	object->pd = pd;
	rb_member(object, type) = attr->type;
	return rb_created(object,
			  RB_CALL(create_ah, object, attr, 0, rb_udata(udata, rb_context(pd))));
}

#define RB_SLOT_FREE(verb, core, ...)                         \
	static inline int rb_slot_##verb(struct core *object) \
	{                                                     \
		RB_CALL(verb, object, ##__VA_ARGS__);         \
		kfree(object);                                \
		return 0;                                     \
	}

RB_SLOT_FREE(dealloc_ucontext, ib_ucontext)
RB_SLOT_FREE(dealloc_pd, ib_pd, rb_owner(object))
RB_SLOT_FREE(destroy_cq, ib_cq, rb_owner(object))
RB_SLOT_FREE(destroy_srq, ib_srq, rb_owner(object))

static inline int rb_slot_destroy_ah(struct ib_ah *ah RB_AH_FLAGS(flags))
{
	RB_CALL(destroy_ah, ah, 0);
	kfree(ah);
	return 0;
}

static inline int rb_slot_destroy_qp(struct ib_qp *qp)
{
	return RB_CALL(destroy_qp, qp, rb_owner(qp));
}

static inline int rb_slot_destroy_wq(struct ib_wq *wq)
{
	RB_CALL(destroy_wq, wq, rb_owner(wq));
	return 0;
}

static inline struct ib_xrcd *
rb_slot_alloc_xrcd(struct ib_device *ibdev, struct ib_ucontext *context, struct ib_udata *udata)
{
	return rb_ib_ops(ibdev)->alloc_xrcd(ibdev, rb_udata(udata, context));
}

static inline int rb_slot_dealloc_xrcd(struct ib_xrcd *xrcd)
{
	return RB_CALL(dealloc_xrcd, xrcd, NULL);
}

static inline struct ib_mr *rb_slot_alloc_mr(struct ib_pd *pd, enum ib_mr_type type, u32 count)
{
	if (type == IB_MR_TYPE_SIGNATURE)
		return ERR_PTR(-EOPNOTSUPP);
	return RB_CALL(alloc_mr, pd, type, count, NULL);
}

/* A kernel's MR keeps something else in the place of its uobject, and no driver asks. */
static inline int rb_slot_dereg_mr(struct ib_mr *mr)
{
	return RB_CALL(dereg_mr, mr, NULL);
}

/* An XRC target has no PD, and no udata. */
static inline struct ib_qp *rb_slot_create_qp(struct ib_pd *pd, struct ib_qp_init_attr *attr,
					      struct ib_udata *udata)
{
	return rb_ib_ops(pd ? pd->device : attr->xrcd->device)
		->create_qp(pd, attr, rb_udata(udata, pd ? rb_context(pd) : NULL));
}

/* For a slot that starts with an object and ends with udata, which gets that object's context. */
#define RB_SLOT(result, verb, core, parameters, arguments)                                      \
	static inline result rb_slot_##verb(struct core *object, RB_LIST parameters,            \
					    struct ib_udata *udata)                             \
	{                                                                                       \
		return rb_ib_ops(object->device)                                                \
			->verb(object, RB_LIST arguments, rb_udata(udata, rb_context(object))); \
	}

/* clang-format off */
RB_SLOT(struct ib_mw *, alloc_mw, ib_pd, (enum ib_mw_type type), (type))
RB_SLOT(struct ib_flow *, create_flow, ib_qp, (struct ib_flow_attr *attr, int domain), (attr, domain))
RB_SLOT(struct ib_wq *, create_wq, ib_pd, (struct ib_wq_init_attr *attr), (attr))
RB_SLOT(int, modify_qp, ib_qp, (struct ib_qp_attr *attr, int mask), (attr, mask))
RB_SLOT(int, modify_srq, ib_srq, (struct ib_srq_attr *attr, enum ib_srq_attr_mask mask), (attr, mask))
RB_SLOT(int, modify_wq, ib_wq, (struct ib_wq_attr *attr, u32 mask), (attr, mask))
RB_SLOT(int, resize_cq, ib_cq, (int entries), (entries))
RB_SLOT(struct ib_mr *, reg_user_mr, ib_pd, (u64 start, u64 length, u64 iova, int access),
	(start, length, iova, access))
RB_SLOT(int, rereg_user_mr, ib_mr,
	(int flags, u64 start, u64 length, u64 iova, int access, struct ib_pd *pd),
	(flags, start, length, iova, access, pd))
/* clang-format on */

static inline struct ib_rwq_ind_table *
rb_slot_create_rwq_ind_table(struct ib_device *ibdev, struct ib_rwq_ind_table_init_attr *attr,
			     struct ib_udata *udata)
{
	return rb_ib_ops(ibdev)->create_rwq_ind_table(
		ibdev, attr, rb_udata(udata, rb_context(attr->ind_tbl[0])));
}

/* The core does not say who asks. */
static inline int rb_slot_query_device(struct ib_device *ibdev, struct ib_device_attr *attr,
				       struct ib_udata *udata)
{
	return rb_ib_ops(ibdev)->query_device(ibdev, attr, rb_udata(udata, NULL));
}

/* The core's MAD and connection services pick their ports by these flags. */
static inline int rb_slot_get_port_immutable(struct ib_device *ibdev, u8 port,
					     struct ib_port_immutable *facts)
{
	int err = rb_ib_ops(ibdev)->get_port_immutable(ibdev, port, facts);

	if (!rb_serves_kernel(ibdev))
		facts->core_cap_flags &= ~(RDMA_CORE_CAP_IB_MAD | RDMA_CORE_CAP_IB_CM);
	return err;
}

/*
 * Before 4.20 the driver takes its registers away from the context's owner, whose mmap_sem the core
 * holds. The mapping becomes private memory, so that a doorbell kills nobody. It never has
 * callbacks of ours, since it may outlive this module.
 */
static inline void rb_slot_disassociate_ucontext(struct ib_ucontext *context)
{
#ifndef HAVE_IB_USER_MMAP_IO
	struct task_struct *owner = get_pid_task(context->tgid, PIDTYPE_PID);
	struct mm_struct *mm = owner ? get_task_mm(owner) : NULL;
	struct vm_area_struct *vma;

	for (vma = mm ? mm->mmap : NULL; vma; vma = vma->vm_next) {
		if (!vma->vm_file || vma->vm_file->private_data != context->ufile)
			continue;
		zap_vma_ptes(vma, vma->vm_start, vma->vm_end - vma->vm_start);
		vma->vm_flags &= ~(VM_SHARED | VM_MAYSHARE);
		vma->vm_ops = NULL;
	}
	if (mm)
		mmput(mm);
	if (owner)
		put_task_struct(owner);
#endif
	RB_CALL(disassociate_ucontext, context);
}

/* Two lanes would make the port's rate unreadable in sysfs, so it gets a known pair of that rate. */
static inline int rb_slot_query_port(struct ib_device *ibdev, u8 port, struct ib_port_attr *attr)
{
	int err = rb_ib_ops(ibdev)->query_port(ibdev, port, attr);

	if (IS_ENABLED(HAVE_IB_WIDTH_2X) || err || attr->active_width != IB_WIDTH_2X)
		return err;
	attr->active_width = attr->active_speed > IB_SPEED_EDR ? IB_WIDTH_4X : IB_WIDTH_1X;
	if (attr->active_speed > IB_SPEED_EDR)
		attr->active_speed /= 2;
	else if (attr->active_speed == IB_SPEED_EDR)
		attr->active_speed = IB_SPEED_HDR;
	return 0;
}

#ifdef HAVE_IB_NETDEV_PARAMS
#define rb_offer_netdev(ibdev, ops) \
	(rb_slots(ibdev)->rdma_netdev_get_params = (ops)->rdma_netdev_get_params)
#else
static inline struct net_device *rb_slot_alloc_netdev(struct ib_device *ibdev, u8 port,
						      enum rdma_netdev_t type, const char *name,
						      unsigned char naming,
						      void (*setup)(struct net_device *))
{
	struct rdma_netdev_alloc_params how;
	struct net_device *netdev;
	int err = rb_ib_ops(ibdev)->rdma_netdev_get_params(ibdev, port, type, &how);

	if (err)
		return ERR_PTR(err);
	netdev = alloc_netdev_mqs(how.sizeof_priv, name, naming, setup, how.txqs, how.rxqs);
	if (!netdev)
		return ERR_PTR(-ENOMEM);
	err = how.initialize_rdma_netdev(ibdev, port, netdev, how.param);
	if (err)
		free_netdev(netdev);
	return err ? ERR_PTR(err) : netdev;
}
#define rb_offer_netdev(ibdev, ops)           \
	(rb_slots(ibdev)->alloc_rdma_netdev = \
		 (ops)->rdma_netdev_get_params ? rb_slot_alloc_netdev : NULL)
#endif

/* mlx5 adds a table after registration too, so an empty slot keeps what that has put there. */
static inline void ib_set_device_ops(struct ib_device *ibdev, const struct ib_device_ops *more)
{
	struct ib_device_ops *ops = rb_ib_ops(ibdev);

#define RB_ADD(member) ops->member = ops->member ?: more->member;
#define RB_ADD_PLAIN(verb) RB_ADD(verb) rb_slots(ibdev)->verb = ops->verb ?: rb_slots(ibdev)->verb;
#define RB_ADD_SLOT(verb) RB_ADD(verb) rb_slots(ibdev)->verb = ops->verb ? rb_slot_##verb : NULL;
	/* clang-format off */
	RB_TABLE_VALUES(RB_ADD)
	RB_ADD(rdma_netdev_get_params)
	RB_PLAIN_VERBS(RB_ADD_PLAIN)
	RB_WRAPPED_VERBS(RB_ADD_SLOT)
	RB_CHANGED_VERBS(RB_ADD_SLOT)
	/* clang-format on */
	rb_offer_netdev(ibdev, ops);
}

#endif
