/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_XFRM_H
#define RB_NET_XFRM_H

#include_next <net/xfrm.h>

#ifndef XFRM_ADD_STATS
#ifdef CONFIG_XFRM_STATISTICS
#define XFRM_ADD_STATS(net, field, n) SNMP_ADD_STATS((net)->mib.xfrm_statistics, field, n)
#else
#define XFRM_ADD_STATS(net, field, n) ((void)(net))
#endif
#endif

#ifndef HAVE_XFRM_OFFLOAD_ACQUIRE
#define XFRM_DEV_OFFLOAD_FLAG_ACQ 0
#endif

#ifndef HAVE_XFRM_STATE_ADD_EXTACK
#define RB_IS_xdo_dev_state_add RB_THUNKED(xdo_dev_state_add)
#define RB_THUNK_xdo_dev_state_add(name, f, table) \
	static int name(struct xfrm_state *x)      \
	{                                          \
		return f(x, NULL);                 \
	}
#endif

#ifdef HAVE_XFRM_PACKET_OFFLOAD
#define rb_xfrm_offload_type(x) ((x)->xso.type)
#define rb_xfrm_policy_offload(x) ((x)->xdo)

#ifndef HAVE_XFRM_UPDATE_STATS
#define RB_IS_xdo_dev_state_update_stats RB_RENAMED(xdo_dev_state_update_curlft)
#endif
#else
#define XFRM_DEV_OFFLOAD_CRYPTO 1
#define XFRM_DEV_OFFLOAD_PACKET 2
#define rb_xfrm_offload_type(x) ((void)(x), XFRM_DEV_OFFLOAD_CRYPTO)

/* This lets the callbacks for policies compile. Nothing calls them. */
struct rb_xfrm_policy_offload {
	struct net_device *dev;
	unsigned long offload_handle;
	u8 dir, type;
};

#define rb_xfrm_policy_offload(x) (*(struct rb_xfrm_policy_offload *)(x))
#define RB_IS_xdo_dev_policy_add RB_ABSENT
#define RB_IS_xdo_dev_policy_delete RB_ABSENT
#define RB_IS_xdo_dev_policy_free RB_ABSENT
#define RB_IS_xdo_dev_state_update_stats RB_ABSENT
#endif

#ifdef HAVE_XFRM_OFFLOAD_DIR
#define rb_xfrm_offload_dir(x) ((x)->xso.dir)
#else
#define XFRM_DEV_OFFLOAD_IN 1
#define XFRM_DEV_OFFLOAD_OUT 2
#define rb_xfrm_offload_dir(x) \
	((x)->xso.flags & XFRM_OFFLOAD_INBOUND ? XFRM_DEV_OFFLOAD_IN : XFRM_DEV_OFFLOAD_OUT)
#endif

/* Until 5.0 this returned an error, and left the path in the skb. The type tells, without a probe. */
#define secpath_set(skb)                                          \
	__builtin_choose_expr(__same_type(secpath_set(skb), int), \
			      secpath_set(skb) ? NULL : skb_sec_path(skb), secpath_set(skb))

/* For a header of mlx5's that is read with IPsec off. */
struct xfrm_offload;

#endif
