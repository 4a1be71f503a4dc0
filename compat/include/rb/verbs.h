/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_H
#define RB_RB_VERBS_H

/*
 * The adapter between the baseline's verbs callbacks and an older ib_core, shared by all
 * providers. rb/callbacks.h explains the macros. This part adapts arguments and results;
 * rb/verbs_objects.h stands in for a core that allocates nothing.
 */
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

#define RB_LIST(...) __VA_ARGS__

#include <rb/verbs_objects.h>
#ifndef HAVE_IB_DEVICE_OPS
#include <rb/verbs_slots.h>
#endif
#include <rb/verbs_register.h>

/*
 * The core's udata is always part of a bundle, or NULL for a caller in the kernel. Both have one
 * address, so the result also suits 6.10's drivers, which still take udata.
 */
static inline void *rb_attrs_of(struct ib_udata *udata)
{
#ifdef HAVE_IB_DEVICE_OPS
	/* Drivers take &attrs->driver_udata of a NULL bundle, and expect NULL. */
	BUILD_BUG_ON(offsetof(struct uverbs_attr_bundle, driver_udata));
#endif
	return udata;
}

#ifndef HAVE_IB_ROBUST_UDATA
#define RB_IS_uverbs_robust_udata RB_GONE
#endif

#ifndef HAVE_CREATE_CQ_ATTRS
#define RB_IS_create_cq RB_THUNKED(create_cq)
#define RB_THUNK_create_cq(name, f, table)                                    \
	static int name(struct ib_cq *cq, const struct ib_cq_init_attr *attr, \
			struct ib_udata *udata)                               \
	{                                                                     \
		return f(cq, attr, rb_attrs_of(udata));                       \
	}
#endif

#if !defined(HAVE_IB_UMEM_DMABUF)
#define RB_IS_reg_user_mr_dmabuf RB_ABSENT
#elif !defined(HAVE_REG_DMABUF_ATTRS)
#define RB_IS_reg_user_mr_dmabuf RB_THUNKED(reg_user_mr_dmabuf)
#define RB_THUNK_reg_user_mr_dmabuf(name, f, table)                                           \
	static struct ib_mr *name(struct ib_pd *pd, u64 offset, u64 length, u64 iova, int fd, \
				  int access, struct ib_udata *udata)                         \
	{                                                                                     \
		return f(pd, offset, length, iova, fd, access, rb_attrs_of(udata));           \
	}
#endif

#ifndef HAVE_IB_REREG_RETURNS_MR
#include <rb/verbs_rereg.h>
#endif

#ifndef HAVE_IB_PORT_U32
/* For a callback that starts with the device and the port. */
#define RB_THUNK_PORT(name, f, result, parameters, arguments)                 \
	static result name(struct ib_device *dev, u8 port RB_LIST parameters) \
	{                                                                     \
		return f(dev, port RB_LIST arguments);                        \
	}
/* For one that has a VF's number, or flags, between the two. */
#define RB_THUNK_VF(name, f, parameters, arguments)                                 \
	static int name(struct ib_device *dev, int vf, u8 port, RB_LIST parameters) \
	{                                                                           \
		return f(dev, vf, port, RB_LIST arguments);                         \
	}

#define RB_IS_get_link_layer RB_THUNKED(get_link_layer)
#define RB_THUNK_get_link_layer(name, f, table) RB_THUNK_PORT(name, f, enum rdma_link_layer, (), ())
#define RB_IS_get_netdev RB_THUNKED(get_netdev)
#define RB_THUNK_get_netdev(name, f, table) RB_THUNK_PORT(name, f, struct net_device *, (), ())
#define RB_IS_get_port_immutable RB_THUNKED(get_port_immutable)
#define RB_THUNK_get_port_immutable(name, f, table) \
	RB_THUNK_PORT(name, f, int, (, struct ib_port_immutable * facts), (, facts))
#define RB_IS_query_port RB_THUNKED(query_port)
#define RB_THUNK_query_port(name, f, table) \
	RB_THUNK_PORT(name, f, int, (, struct ib_port_attr * attr), (, attr))
#define RB_IS_modify_port RB_THUNKED(modify_port)
#define RB_THUNK_modify_port(name, f, table) \
	RB_THUNK_PORT(name, f, int, (, int mask, struct ib_port_modify *change), (, mask, change))
#define RB_IS_query_gid RB_THUNKED(query_gid)
#define RB_THUNK_query_gid(name, f, table) \
	RB_THUNK_PORT(name, f, int, (, int index, union ib_gid *gid), (, index, gid))
#define RB_IS_query_pkey RB_THUNKED(query_pkey)
#define RB_THUNK_query_pkey(name, f, table) \
	RB_THUNK_PORT(name, f, int, (, u16 index, u16 * pkey), (, index, pkey))
#define RB_IS_rdma_netdev_get_params RB_THUNKED(rdma_netdev_get_params)
#define RB_THUNK_rdma_netdev_get_params(name, f, table)                                      \
	RB_THUNK_PORT(name, f, int,                                                          \
		      (, enum rdma_netdev_t type, struct rdma_netdev_alloc_params * params), \
		      (, type, params))
#define RB_IS_get_vf_config RB_THUNKED(get_vf_config)
#define RB_THUNK_get_vf_config(name, f, table) \
	RB_THUNK_VF(name, f, (struct ifla_vf_info * info), (info))
#define RB_IS_get_vf_stats RB_THUNKED(get_vf_stats)
#define RB_THUNK_get_vf_stats(name, f, table) \
	RB_THUNK_VF(name, f, (struct ifla_vf_stats * stats), (stats))
#define RB_IS_set_vf_guid RB_THUNKED(set_vf_guid)
#define RB_THUNK_set_vf_guid(name, f, table) \
	RB_THUNK_VF(name, f, (u64 guid, int type), (guid, type))
#define RB_IS_set_vf_link_state RB_THUNKED(set_vf_link_state)
#define RB_THUNK_set_vf_link_state(name, f, table) RB_THUNK_VF(name, f, (int state), (state))
#define RB_IS_get_vf_guid RB_THUNKED(get_vf_guid)
#define RB_THUNK_get_vf_guid(name, f, table) \
	RB_THUNK_VF(name, f, (struct ifla_vf_guid * node, struct ifla_vf_guid * own), (node, own))
#define RB_IS_process_mad RB_THUNKED(process_mad)
#define RB_THUNK_process_mad(name, f, table)                                                    \
	RB_THUNK_VF(name, f,                                                                    \
		    (const struct ib_wc *wc, const struct ib_grh *grh, const struct ib_mad *in, \
		     struct ib_mad *out, size_t *size, u16 *pkey),                              \
		    (wc, grh, in, out, size, pkey))
#define RB_IS_get_hw_stats RB_THUNKED(get_hw_stats)
#define RB_THUNK_get_hw_stats(name, f, table)                                                   \
	static int name(struct ib_device *dev, struct rdma_hw_stats *stats, u8 port, int index) \
	{                                                                                       \
		return f(dev, stats, port, index);                                              \
	}
#endif

#ifndef HAVE_IB_PORT_STATS
/* One slot serves both, with port 0 for the device. A table may have either, or the two. */
#define RB_THUNK_ALLOC_STATS(name, table)                                                 \
	static struct rdma_hw_stats *(*const rb_##table##_device)(struct ib_device *);    \
	static struct rdma_hw_stats *(*const rb_##table##_port)(struct ib_device *, u32); \
	static struct rdma_hw_stats *name(struct ib_device *dev, rb_ib_port_t port)       \
	{                                                                                 \
		if (port)                                                                 \
			return rb_##table##_port ? rb_##table##_port(dev, port) : NULL;   \
		return rb_##table##_device ? rb_##table##_device(dev) : NULL;             \
	}

#define RB_IS_alloc_hw_device_stats RB_THUNKED(alloc_hw_stats)
#define RB_THUNK_alloc_hw_device_stats(name, f, table) \
	RB_THUNK_ALLOC_STATS(name, table)              \
	static typeof(rb_##table##_device) rb_##table##_device = f;

#define RB_IS_alloc_hw_port_stats RB_THUNKED(alloc_hw_stats)
#define RB_THUNK_alloc_hw_port_stats(name, f, table) \
	RB_THUNK_ALLOC_STATS(name, table)            \
	static typeof(rb_##table##_port) rb_##table##_port = f;
#endif

#include <rb/verbs_checks.h>
#include <rb/verbs_early.h>

#endif
