/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_RB_CALLBACKS_H
#define RB_BEFORE_4_14_RB_CALLBACKS_H

/* The tables of 4.9. */
#define RB_IS_ndo_get_stats64 RB_THUNKED(ndo_get_stats64)
#define RB_THUNK_ndo_get_stats64(name, f, table)                               \
	static struct rtnl_link_stats64 *name(struct net_device *dev,          \
					      struct rtnl_link_stats64 *stats) \
	{                                                                      \
		f(dev, stats);                                                 \
		return stats;                                                  \
	}

#define RB_IS_ndo_change_mtu RB_THUNKED(ndo_change_mtu)
#define RB_THUNK_ndo_change_mtu(name, f, table)                                               \
	static int name(struct net_device *dev, int mtu)                                      \
	{                                                                                     \
		if (mtu < (int)rb_netdev(dev)->min_mtu || mtu > (int)rb_netdev(dev)->max_mtu) \
			return -EINVAL;                                                       \
		return f(dev, mtu);                                                           \
	}

#define rb_setup_mqprio(f, dev, classes) \
	f(dev, (int)TC_SETUP_MQPRIO, &(struct tc_mqprio_qopt){ .num_tc = (classes) })
#define RB_IS_ndo_setup_tc RB_THUNKED(ndo_setup_tc)
#define RB_THUNK_ndo_setup_tc(name, f, table)                                                    \
	static int name(struct net_device *dev, u32 handle, __be16 protocol,                     \
			struct tc_to_netdev *request)                                            \
	{                                                                                        \
		return request->type == TC_SETUP_MQPRIO ? rb_setup_mqprio(f, dev, request->tc) : \
							  -EINVAL;                               \
	}

/* From parts per billion to parts per million with a fraction of 16 bits. 3.10's core checks no range. */
#define RB_IS_adjfine RB_THUNKED(adjfreq)
#define RB_THUNK_adjfine(name, f, table)                         \
	static int name(struct ptp_clock_info *info, s32 ppb)    \
	{                                                        \
		if (ppb > info->max_adj || ppb < -info->max_adj) \
			return -ERANGE;                          \
		return f(info, div_s64(ppb * 65536LL, 1000));    \
	}

#include_next <rb/callbacks.h>

#endif
