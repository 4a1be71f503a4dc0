/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_CHECKS_H
#define RB_RB_VERBS_CHECKS_H

/*
 * The part of the verbs adapter that checks what a user sent. These checks moved from the drivers
 * into the core, the last of them with 5.15. No header shows whether a stable kernel has followed,
 * and making one twice does no harm.
 */

#ifndef HAVE_IB_CORE_ALLOCS_QP
static inline int rb_complete_wq_attr(struct ib_wq *wq, struct ib_wq_attr *attr, u32 mask)
{
	if (!(mask & IB_WQ_CUR_STATE))
		attr->curr_wq_state = wq->state;
	if (!(mask & IB_WQ_STATE))
		attr->wq_state = attr->curr_wq_state;
	return (u32)attr->curr_wq_state > IB_WQS_ERR || (u32)attr->wq_state > IB_WQS_ERR ? -EINVAL :
											   0;
}

#define RB_IS_modify_wq RB_THUNKED(modify_wq)
#define RB_THUNK_modify_wq(name, f, table)                                              \
	static int name(struct ib_wq *wq, struct ib_wq_attr *attr, u32 mask,            \
			struct ib_udata *udata)                                         \
	{                                                                               \
		return rb_complete_wq_attr(wq, attr, mask) ?: f(wq, attr, mask, udata); \
	}

#ifdef HAVE_IB_CREATE_FLOW_NO_DOMAIN
#define RB_FLOW_DOMAIN
#define rb_is_user_flow true
#else
#define RB_FLOW_DOMAIN int domain,
#define rb_is_user_flow (domain == IB_FLOW_DOMAIN_USER)
#endif

#define RB_IS_create_flow RB_THUNKED(create_flow)
#define RB_THUNK_create_flow(name, f, table)                                        \
	static struct ib_flow *name(struct ib_qp *qp, struct ib_flow_attr *attr,    \
				    RB_FLOW_DOMAIN struct ib_udata *udata)          \
	{                                                                           \
		if (!rdma_is_port_valid(qp->device, attr->port))                    \
			return ERR_PTR(-EINVAL);                                    \
		return rb_is_user_flow ? f(qp, attr, udata) : ERR_PTR(-EOPNOTSUPP); \
	}
#endif

#endif
