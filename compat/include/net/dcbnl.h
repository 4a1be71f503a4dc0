/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_DCBNL_H
#define RB_NET_DCBNL_H

#include_next <net/dcbnl.h>

#ifdef HAVE_DCBNL_OPS_EXT
extern const struct dcbnl_rtnl_ops_ext rb_dcbnl_ext;
#define rb_set_dcbnl_ext(dev) ((dev)->dcbnl_ops_ext = &rb_dcbnl_ext)

#define RB_THUNK_QCN(name, f)                                         \
	static int name(struct net_device *dev, struct ieee_qcn *qcn) \
	{                                                             \
		return f(dev, qcn);                                   \
	}
#define RB_IS_ieee_getqcn RB_KEPT
#define RB_IS_ieee_setqcn RB_KEPT
#define RB_IS_ieee_getqcnstats RB_KEPT
#define RB_THUNK_ieee_getqcn(name, f, table) RB_THUNK_QCN(name, f)
#define RB_THUNK_ieee_setqcn(name, f, table) RB_THUNK_QCN(name, f)
#define RB_THUNK_ieee_getqcnstats(name, f, table)                                                 \
	const struct dcbnl_rtnl_ops_ext rb_dcbnl_ext = { .ieee_getqcn = rb_##table##_ieee_getqcn, \
							 .ieee_setqcn = rb_##table##_ieee_setqcn, \
							 .ieee_getqcnstats = f };

#define RB_IS_dcbnl_getbuffer RB_KEPT
#define RB_IS_dcbnl_setbuffer RB_KEPT
#define RB_THUNK_dcbnl_getbuffer(name, f, table)                             \
	static int name(struct net_device *dev, struct dcbnl_buffer *buffer) \
	{                                                                    \
		return f(dev, buffer);                                       \
	}
#define RB_THUNK_dcbnl_setbuffer(name, f, table)                                               \
	const struct dcbnl_rtnl_ops_ext rb_dcbnl_ext = { .dcbnl_getbuffer =                    \
								 rb_##table##_dcbnl_getbuffer, \
							 .dcbnl_setbuffer = f };

#include <rb/dcb_app_byte.h>
#else
#define rb_set_dcbnl_ext(dev) ((void)0)
#endif

#endif
