/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RB_CALLBACKS_H
#define RB_BEFORE_4_19_RB_CALLBACKS_H

/* The tables of 4.14, less the verbs, which rb/slots.h has. */
#undef RB_IS_reload_down
#undef RB_IS_reload_up
#define RB_IS_reload_down RB_ABSENT
#define RB_IS_reload_up RB_ABSENT

#undef RB_THUNK_set_channels
#define RB_THUNK_set_channels(name, f, table)                                      \
	static int name(struct net_device *dev, struct ethtool_channels *wanted)   \
	{                                                                          \
		return rb_check_most_channels(dev->ethtool_ops, dev, wanted)	?: \
			       rb_check_channels(dev->ethtool_ops, dev, wanted) ?: \
										  f(dev, wanted);                                     \
	}

#undef RB_THUNK_set_ringparam
#define RB_THUNK_set_ringparam(name, f, table)                                           \
	static int name(struct net_device *dev, struct ethtool_ringparam *ring)          \
	{                                                                                \
		return rb_check_most_entries(dev->ethtool_ops, dev, ring) ?:             \
			       f(dev, ring, &(struct kernel_ethtool_ringparam){}, NULL); \
	}

#define RB_IS_ndo_select_queue RB_THUNKED(ndo_select_queue)
#define RB_THUNK_ndo_select_queue(name, f, table)                                 \
	static u16 name(struct net_device *dev, struct sk_buff *skb, void *upper, \
			select_queue_fallback_t fallback)                         \
	{                                                                         \
		if (!rb_pick_tx)                                                  \
			rb_pick_tx = fallback;                                    \
		return f(dev, skb, NULL);                                         \
	}

#ifdef HAVE_IB_AH_TYPE
#define RB_IS_ndo_setup_tc RB_THUNKED(ndo_setup_tc)
#define RB_THUNK_ndo_setup_tc(name, f, table)                                           \
	static int name(struct net_device *dev, enum tc_setup_type type, void *request) \
	{                                                                               \
		struct tc_mqprio_qopt_offload mqprio = {};                              \
		struct tc_mqprio_qopt *classes = request;                               \
		int err;                                                                \
                                                                                        \
		if (type != TC_SETUP_MQPRIO)                                            \
			return -EOPNOTSUPP;                                             \
		mqprio.qopt = *classes;                                                 \
		err = f(dev, type, &mqprio);                                            \
		*classes = mqprio.qopt;                                                 \
		return err;                                                             \
	}
#endif

#define RB_IS_get_rxfh_context RB_ABSENT
#define RB_IS_set_rxfh_context RB_ABSENT
#define RB_IS_dcbnl_getbuffer RB_ABSENT
#define RB_IS_dcbnl_setbuffer RB_ABSENT
#define RB_IS_query_ucontext RB_ABSENT

#ifdef CONFIG_NET_POLL_CONTROLLER
/* Without this, the core refuses netconsole. Each table has an ndo_open. */
#define RB_IS_ndo_open RB_JOINED(ndo_open)
#define RB_THUNK_ndo_open(name, f, table) .ndo_poll_controller = rb_poll_controller
#endif

/* The core asks which program a device has, and the drivers no longer answer. */
#undef RB_IS_ndo_bpf
#define RB_IS_ndo_xdp_xmit RB_ABSENT
#define RB_IS_ndo_bpf RB_THUNKED(ndo_xdp)
#define RB_THUNK_ndo_bpf(name, f, table)                                             \
	static int name(struct net_device *dev, struct netdev_xdp *xdp)              \
	{                                                                            \
		struct bpf_prog **held = &rb_netdev(dev)->xdp_prog;                  \
		int err;                                                             \
                                                                                     \
		if (xdp->command == XDP_QUERY_PROG) {                                \
			xdp->prog_attached = !!*held;                                \
			rb_member(xdp, prog_id) = *held ? rb_xdp_prog_id(*held) : 0; \
			return 0;                                                    \
		}                                                                    \
		if (xdp->command != XDP_SETUP_PROG)                                  \
			return -EINVAL;                                              \
		err = f(dev, &(struct netdev_bpf){ XDP_SETUP_PROG, xdp->prog });     \
		if (!err)                                                            \
			*held = xdp->prog;                                           \
		return err;                                                          \
	}

#include_next <rb/callbacks.h>

#endif
