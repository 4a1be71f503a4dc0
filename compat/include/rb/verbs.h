/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_H
#define RB_RB_VERBS_H

/*
 * The adapter between the baseline's verbs callbacks and an older ib_core, shared by all
 * providers. backports/verbs_callbacks.cocci puts RB_DEFINE_X(f) ahead of an ib_device_ops,
 * and rb_x(f) into it. Where the core matches the baseline, these are nothing and f.
 */
#include <rb/thunk.h>
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

/* The core's udata is always part of a bundle, or NULL for a caller in the kernel. */
static inline struct uverbs_attr_bundle *rb_attrs_of(struct ib_udata *udata)
{
	/* Drivers take &attrs->driver_udata of a NULL bundle, and expect NULL. */
	BUILD_BUG_ON(offsetof(struct uverbs_attr_bundle, driver_udata));
	return (struct uverbs_attr_bundle *)udata;
}

#ifdef HAVE_CREATE_CQ_ATTRS
#define RB_DEFINE_CREATE_CQ(f) RB_NO_THUNK
#define rb_create_cq(f) f
#else
#define RB_DEFINE_CREATE_CQ(f)                                                  \
	static int rb_##f(struct ib_cq *cq, const struct ib_cq_init_attr *attr, \
			  struct ib_udata *udata)                               \
	{                                                                       \
		return f(cq, attr, rb_attrs_of(udata));                         \
	}                                                                       \
	RB_NO_THUNK
#define rb_create_cq(f) rb_##f
#endif

#ifdef HAVE_REG_DMABUF_ATTRS
#define RB_DEFINE_REG_DMABUF(f) RB_NO_THUNK
#define rb_reg_dmabuf(f) f
#else
#define RB_DEFINE_REG_DMABUF(f)                                                                 \
	static struct ib_mr *rb_##f(struct ib_pd *pd, u64 offset, u64 length, u64 iova, int fd, \
				    int access, struct ib_udata *udata)                         \
	{                                                                                       \
		return f(pd, offset, length, iova, fd, access, rb_attrs_of(udata));             \
	}                                                                                       \
	RB_NO_THUNK
#define rb_reg_dmabuf(f) rb_##f
#endif

#endif
