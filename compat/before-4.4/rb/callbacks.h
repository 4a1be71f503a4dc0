/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RB_CALLBACKS_H
#define RB_BEFORE_4_4_RB_CALLBACKS_H

/* The tables of 3.10. */
#undef RB_THUNK_ndo_select_queue
#define RB_THUNK_ndo_select_queue(name, f, table)                    \
	static u16 name(struct net_device *dev, struct sk_buff *skb) \
	{                                                            \
		if (!rb_pick_tx)                                     \
			rb_pick_tx = __netdev_pick_tx;               \
		return f(dev, skb, NULL);                            \
	}

#define RB_IS_ndo_set_vf_rate RB_THUNKED(ndo_set_vf_tx_rate)
#define RB_THUNK_ndo_set_vf_rate(name, f, table)                  \
	static int name(struct net_device *dev, int vf, int most) \
	{                                                         \
		return f(dev, vf, 0, most);                       \
	}

#undef RB_IS_ndo_features_check
#define RB_IS_ndo_features_check RB_ABSENT
#define RB_IS_ndo_get_phys_port_id RB_ABSENT
#define RB_IS_ndo_get_vf_stats RB_ABSENT
#define RB_IS_ndo_set_tx_maxrate RB_ABSENT
#define RB_IS_ndo_set_vf_link_state RB_ABSENT

#define RB_IS_get_rxfh RB_THUNKED(get_rxfh_indir)
#define RB_THUNK_get_rxfh(name, f, table)                    \
	static int name(struct net_device *dev, u32 *queues) \
	{                                                    \
		return f(dev, queues, NULL, NULL);           \
	}

#define RB_IS_set_rxfh RB_THUNKED(set_rxfh_indir)
#define RB_THUNK_set_rxfh(name, f, table)                            \
	static int name(struct net_device *dev, const u32 *queues)   \
	{                                                            \
		return f(dev, queues, NULL, ETH_RSS_HASH_NO_CHANGE); \
	}

#define RB_IS_get_rxfh_key_size RB_ABSENT
#define RB_IS_get_tunable RB_ABSENT
#define RB_IS_set_tunable RB_ABSENT

#define RB_IS_rereg_user_mr RB_ABSENT

#include <rb/dcb_app_byte.h>

#define RB_IS_ieee_getqcn RB_ABSENT
#define RB_IS_ieee_setqcn RB_ABSENT
#define RB_IS_ieee_getqcnstats RB_ABSENT

#define RB_IS_gettime64 RB_RENAMED(gettime)
#define RB_IS_settime64 RB_RENAMED(settime)
#define RB_IS_n_pins RB_GONE

#endif
