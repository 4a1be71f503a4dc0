/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_FLOW_CT_H
#define RB_RB_FLOW_CT_H

/*
 * The part of net/flow_offload.h for a core that cannot resume a filter at an action. A packet whose
 * connection the device does not know starts its chain again, so it must not have been changed.
 */
#include <linux/tc_act/tc_ct.h>

/* Where the addresses start. net/sock.h includes this file, so the IP headers cannot be included. */
#define RB_IPV4_ADDRESSES 12
#define RB_IPV6_ADDRESSES 8

#ifndef FLOW_DISSECTOR_F_STOP_BEFORE_ENCAP
/* They differ only for GRE, whose connections such a kernel does not offload. */
#define FLOW_DISSECTOR_F_STOP_BEFORE_ENCAP FLOW_DISSECTOR_F_STOP_AT_ENCAP
#endif

/* The stack gets a tunnel's header back, and may forget a connection twice. */
static inline bool rb_flow_can_repeat(const struct flow_action_entry *act)
{
	return act->id == FLOW_ACTION_TUNNEL_DECAP ||
	       (act->id == FLOW_ACTION_CT && act->ct.action & TCA_CT_ACT_CLEAR);
}

/* Does it give the same packet whether it comes before connection tracking or after? */
static inline bool rb_flow_can_follow(const struct flow_action_entry *act)
{
	switch (act->id) {
	case FLOW_ACTION_VLAN_PUSH:
	case FLOW_ACTION_VLAN_POP:
	case FLOW_ACTION_VLAN_MANGLE:
	case FLOW_ACTION_TUNNEL_ENCAP:
	case FLOW_ACTION_CSUM:
		return true;
	case FLOW_ACTION_MANGLE:
	case FLOW_ACTION_ADD:
		return act->mangle.htype == FLOW_ACT_MANGLE_HDR_TYPE_ETH ||
		       (act->mangle.htype == FLOW_ACT_MANGLE_HDR_TYPE_IP4 &&
			act->mangle.offset < RB_IPV4_ADDRESSES) ||
		       (act->mangle.htype == FLOW_ACT_MANGLE_HDR_TYPE_IP6 &&
			act->mangle.offset < RB_IPV6_ADDRESSES);
	default:
		return false;
	}
}

/* Moves connection tracking ahead of what changes the packet. False if that would be wrong. */
static inline bool rb_flow_track_first(struct flow_action *actions, struct netlink_ext_ack *extack)
{
	struct flow_action_entry *act, *first_change = NULL, tracking;
	bool in_order = true;
	int i;

	flow_action_for_each(i, act, actions)
	{
		if (!first_change && rb_flow_can_repeat(act))
			continue;
		first_change = first_change ?: act;
		if (act->id != FLOW_ACTION_CT || rb_flow_can_repeat(act)) {
			in_order &= rb_flow_can_follow(act);
			continue;
		}
		if (!in_order) {
			NL_SET_ERR_MSG_MOD(extack,
					   "This kernel cannot offload ct after these actions");
			return false;
		}
		tracking = *act;
		memmove(first_change + 1, first_change, (act - first_change) * sizeof(*act));
		*first_change = tracking;
		in_order = false;
	}
	return true;
}

#endif
