/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_OBJECTS_H
#define RB_RB_VERBS_OBJECTS_H

/* The part of the verbs adapter for a core that leaves allocating an object to the driver. */
#include <linux/slab.h>

/* A table's sizes are its last members, and the thunks that need them come first. */
#define RB_ADAPT_SIZE(core, driver, member)                    \
	static inline size_t rb_size_of_##core(void)           \
	{                                                      \
		BUILD_BUG_ON(offsetof(struct driver, member)); \
		return sizeof(struct driver);                  \
	}                                                      \
	RB_NO_THUNK
#define RB_DECLARE_SIZE(core) static inline size_t rb_size_of_##core(void);

#define RB_OBJ_SIZE(core, driver, member) \
	RB_CHOOSE_SIZE(INIT_RDMA_OBJ_SIZE(core, driver, member), RB_IS_size_##core)
#define RB_CHOOSE_SIZE(initializer, is...) RB_CHOSEN_SIZE(initializer, is, SAME, ~)
#define RB_CHOSEN_SIZE(initializer, first, kind, ...) RB_SIZE_##kind(initializer)
#define RB_SIZE_SAME(initializer) initializer,
#define RB_SIZE_GONE(initializer)

/* Ends a thunk that has allocated "object" and filled in what the baseline's core would. */
#define rb_created(object, call)                   \
	({                                         \
		int rb_err = (call);               \
                                                   \
		if (rb_err)                        \
			kfree(object);             \
		rb_err ? ERR_PTR(rb_err) : object; \
	})

#define rb_destroyed(object, call)     \
	({                             \
		int rb_err = (call);   \
                                       \
		if (!rb_err)           \
			kfree(object); \
		rb_err;                \
	})

#ifndef HAVE_IB_CORE_ALLOCS_QP
static inline struct ib_qp *rb_qp_alloc(size_t size, struct ib_pd *pd, struct ib_qp_init_attr *attr)
{
	struct ib_qp *qp = kzalloc(size, GFP_KERNEL);

	if (!qp)
		return NULL;
	qp->device = pd ? pd->device : attr->xrcd->device;
	qp->pd = pd;
	qp->real_qp = qp;
	qp->qp_type = attr->qp_type;
	rb_member(qp, port) = attr->port_num;
	qp->send_cq = attr->send_cq;
	qp->recv_cq = attr->recv_cq;
	qp->srq = attr->srq;
	rb_member(qp, rwq_ind_tbl) = rb_member(attr, rwq_ind_tbl);
	qp->event_handler = attr->event_handler;
	qp->qp_context = attr->qp_context;
	return qp;
}

/* Nor does this core know the XRC SRQ without a domain that mlx5 makes for itself. */
static inline struct ib_srq *rb_ib_create_srq(struct ib_pd *pd, struct ib_srq_init_attr *attr)
{
	struct ib_srq *srq;

	if (attr->srq_type != IB_SRQT_XRC || attr->ext.xrc.xrcd)
		return ib_create_srq(pd, attr);
	srq = kzalloc(rb_ib_ops(pd->device)->size_ib_srq, GFP_KERNEL);
	if (!srq)
		return ERR_PTR(-ENOMEM);
	srq->device = pd->device;
	srq->pd = pd;
	srq->srq_type = IB_SRQT_XRC;
	rb_member(&srq->ext, cq) = rb_member(&attr->ext, cq);
	return rb_created(srq, rb_ib_ops(pd->device)->create_srq(srq, attr, NULL));
}
#define ib_create_srq rb_ib_create_srq

static inline void rb_ib_destroy_srq(struct ib_srq *srq)
{
	if (srq->srq_type != IB_SRQT_XRC || srq->ext.xrc.xrcd) {
		ib_destroy_srq(srq);
		return;
	}
	rb_ib_ops(srq->device)->destroy_srq(srq, NULL);
	kfree(srq);
}
#define ib_destroy_srq rb_ib_destroy_srq

/*
 * Before 5.8 the core passes on whatever type a user names, and the drivers refuse the kernel's
 * own: management QPs, and the types that they reserve for themselves.
 */
static inline bool rb_is_user_qp_type(enum ib_qp_type type)
{
	return type == IB_QPT_RC || type == IB_QPT_UC || type == IB_QPT_UD ||
	       type == IB_QPT_XRC_INI || type == IB_QPT_XRC_TGT || type == IB_QPT_RAW_PACKET ||
	       type == IB_QPT_DRIVER;
}

#define RB_IS_size_ib_qp RB_GONE
#define RB_IS_create_qp RB_THUNKED(create_qp)
#define RB_THUNK_create_qp(name, f, table)                                        \
	RB_DECLARE_SIZE(ib_qp)                                                    \
	static struct ib_qp *name(struct ib_pd *pd, struct ib_qp_init_attr *attr, \
				  struct ib_udata *udata)                         \
	{                                                                         \
		struct ib_qp *qp;                                                 \
                                                                                  \
		if (udata && !rb_is_user_qp_type(attr->qp_type))                  \
			return ERR_PTR(-EINVAL);                                  \
		qp = rb_qp_alloc(rb_size_of_ib_qp(), pd, attr);                   \
		return rb_created(qp, qp ? f(qp, attr, udata) : -ENOMEM);         \
	}

#define RB_IS_destroy_qp RB_THUNKED(destroy_qp)
#define RB_THUNK_destroy_qp(name, f, table)                       \
	static int name(struct ib_qp *qp, struct ib_udata *udata) \
	{                                                         \
		return rb_destroyed(qp, f(qp, udata));            \
	}
#endif

/* Starts a thunk: declares "object", and gives it its device. */
#define RB_NEW(core, ibdev)                                             \
	struct core *object = kzalloc(rb_size_of_##core(), GFP_KERNEL); \
                                                                        \
	if (!object)                                                    \
		return ERR_PTR(-ENOMEM);                                \
	object->device = (ibdev)

#define RB_THUNK_DESTROY(name, f, core)                 \
	static int name(struct core *object)            \
	{                                               \
		return rb_destroyed(object, f(object)); \
	}

#ifndef HAVE_IB_CORE_ALLOCS_MW
#define RB_IS_size_ib_mw RB_GONE
#define RB_IS_alloc_mw RB_THUNKED(alloc_mw)
#define RB_THUNK_alloc_mw(name, f, table)                                                         \
	RB_DECLARE_SIZE(ib_mw)                                                                    \
	static struct ib_mw *name(struct ib_pd *pd, enum ib_mw_type type, struct ib_udata *udata) \
	{                                                                                         \
		if (type != IB_MW_TYPE_1 && type != IB_MW_TYPE_2)                                 \
			return ERR_PTR(-EINVAL);                                                  \
		RB_NEW(ib_mw, pd->device);                                                        \
		object->pd = pd;                                                                  \
		object->type = type;                                                              \
		return rb_created(object, f(object, udata));                                      \
	}
#define RB_IS_dealloc_mw RB_THUNKED(dealloc_mw)
#define RB_THUNK_dealloc_mw(name, f, table) RB_THUNK_DESTROY(name, f, ib_mw)

#define RB_IS_size_ib_rwq_ind_table RB_GONE
#define RB_IS_create_rwq_ind_table RB_THUNKED(create_rwq_ind_table)
#define RB_THUNK_create_rwq_ind_table(name, f, table)                                 \
	RB_DECLARE_SIZE(ib_rwq_ind_table)                                             \
	static struct ib_rwq_ind_table *name(struct ib_device *dev,                   \
					     struct ib_rwq_ind_table_init_attr *attr, \
					     struct ib_udata *udata)                  \
	{                                                                             \
		RB_NEW(ib_rwq_ind_table, dev);                                        \
		object->ind_tbl = attr->ind_tbl;                                      \
		object->log_ind_tbl_size = attr->log_ind_tbl_size;                    \
		return rb_created(object, f(object, attr, udata));                    \
	}
#define RB_IS_destroy_rwq_ind_table RB_THUNKED(destroy_rwq_ind_table)
#define RB_THUNK_destroy_rwq_ind_table(name, f, table) RB_THUNK_DESTROY(name, f, ib_rwq_ind_table)
#endif

#ifndef HAVE_IB_CORE_ALLOCS_XRCD
#define RB_IS_size_ib_xrcd RB_GONE
#define RB_IS_alloc_xrcd RB_THUNKED(alloc_xrcd)
#define RB_THUNK_alloc_xrcd(name, f, table)                                        \
	RB_DECLARE_SIZE(ib_xrcd)                                                   \
	static struct ib_xrcd *name(struct ib_device *dev, struct ib_udata *udata) \
	{                                                                          \
		RB_NEW(ib_xrcd, dev);                                              \
		return rb_created(object, f(object, udata));                       \
	}
#define RB_IS_dealloc_xrcd RB_THUNKED(dealloc_xrcd)
#define RB_THUNK_dealloc_xrcd(name, f, table)                         \
	static int name(struct ib_xrcd *xrcd, struct ib_udata *udata) \
	{                                                             \
		return rb_destroyed(xrcd, f(xrcd, udata));            \
	}

#define RB_IS_size_ib_counters RB_GONE
#define RB_IS_create_counters RB_THUNKED(create_counters)
#define RB_THUNK_create_counters(name, f, table)                                                 \
	RB_DECLARE_SIZE(ib_counters)                                                             \
	static struct ib_counters *name(struct ib_device *dev, struct uverbs_attr_bundle *attrs) \
	{                                                                                        \
		RB_NEW(ib_counters, dev);                                                        \
		return rb_created(object, f(object, attrs));                                     \
	}
#define RB_IS_destroy_counters RB_THUNKED(destroy_counters)
#define RB_THUNK_destroy_counters(name, f, table) RB_THUNK_DESTROY(name, f, ib_counters)
#endif

#endif
