/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_RB_CALLBACKS_H
#define RB_BEFORE_4_9_RB_CALLBACKS_H

/* The tables of 4.4. */
#undef RB_IS_ndo_bpf
#define RB_IS_ndo_bpf RB_ABSENT

#ifdef CONFIG_NET_RX_BUSY_POLL
/* Each table has an ndo_stop. */
#define RB_IS_ndo_stop RB_JOINED(ndo_stop)
#define RB_THUNK_ndo_stop(name, f, table) .ndo_busy_poll = rb_busy_poll
#endif

#undef RB_THUNK_ndo_features_check
#define RB_THUNK_ndo_features_check(name, f, table) \
	.ndo_add_vxlan_port = rb_vxlan_announced, .ndo_del_vxlan_port = rb_vxlan_announced

#undef RB_THUNK_ndo_setup_tc
#define RB_THUNK_ndo_setup_tc(name, f, table)               \
	static int name(struct net_device *dev, u8 classes) \
	{                                                   \
		return rb_setup_mqprio(f, dev, classes);    \
	}

#define RB_IS_ndo_set_vf_vlan RB_THUNKED(ndo_set_vf_vlan)
#define RB_THUNK_ndo_set_vf_vlan(name, f, table)                               \
	static int name(struct net_device *dev, int vf, u16 vlan, u8 priority) \
	{                                                                      \
		return f(dev, vf, vlan, priority, htons(ETH_P_8021Q));         \
	}

#define RB_IS_get_link_ksettings RB_THUNKED(get_settings)
#define RB_THUNK_get_link_ksettings(name, f, table)                      \
	static int name(struct net_device *dev, struct ethtool_cmd *cmd) \
	{                                                                \
		struct ethtool_link_ksettings link = {};                 \
		int err = f(dev, &link);                                 \
                                                                         \
		rb_link_to_cmd(cmd, &link);                              \
		return err;                                              \
	}

#define RB_IS_set_link_ksettings RB_THUNKED(set_settings)
#define RB_THUNK_set_link_ksettings(name, f, table)                       \
	static int name(struct net_device *dev, struct ethtool_cmd *cmd)  \
	{                                                                 \
		struct ethtool_link_ksettings link = rb_link_of_cmd(cmd); \
                                                                          \
		return f(dev, &link);                                     \
	}

#include_next <rb/callbacks.h>

#endif
