/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_FLOW_OFFLOAD_H
#define RB_NET_FLOW_OFFLOAD_H

#include_next <net/flow_offload.h>

#ifdef HAVE_FLOW_ACTION_COOKIE
#define rb_flow_offload_cookie(act) (&(act)->cookie)
#define rb_flow_miss_cookie(act, chain) ((act)->miss_cookie)
#else
#define rb_flow_miss_cookie(act, chain) (chain)
/* No action has this cookie, and the table that it is looked up in stays empty. */
#define rb_flow_offload_cookie(act) (&(unsigned long){ 0 })
#endif

#if defined(HAVE_FLOW_CT_DIRECTION) && !defined(HAVE_FLOW_ACTION_COOKIE)
#include <rb/flow_ct.h>
#else
#define rb_flow_track_first(actions, extack) true
#endif

#ifndef HAVE_FLOW_RULE_IS_SUPP_CONTROL_FLAGS
static inline bool flow_rule_is_supp_control_flags(u32 supported, u32 asked,
						   struct netlink_ext_ack *extack)
{
	if (asked & ~supported)
		NL_SET_ERR_MSG_MOD(extack, "The device cannot match on these IP flags");
	return !(asked & ~supported);
}
#endif

#ifndef HAVE_FLOW_RULE_HAS_ENC_CONTROL_FLAGS
static inline bool flow_rule_has_enc_control_flags(u32 asked, struct netlink_ext_ack *extack)
{
	if (asked)
		NL_SET_ERR_MSG_MOD(extack, "The device cannot match on a tunnel's flags");
	return asked;
}
#endif

#ifdef HAVE_FLOW_POLICE_PKT_RATE
#define rb_police_counts_packets(act) ((act)->police.rate_pkt_ps)
#else
#define rb_police_counts_packets(act) false
#endif

#ifdef HAVE_FLOW_OFFLOAD_ACTION
#define rb_flow_action_index(act) ((act)->hw_index)
#else
struct flow_offload_action;

/* It only counts the actions that a policer jumps over, and no policer is offloaded here. */
#define rb_flow_action_index(act) 0
#endif

#ifndef HAVE_FLOW_BLOCK_OFFLOAD
/* No filter is offloaded here, so no block is bound. The rest lets mlx5's headers compile. */
struct flow_action_entry;
struct flow_cls_offload;
struct flow_rule;

#define flow_block_offload tc_block_offload
#define FLOW_BLOCK_UNBIND TC_BLOCK_UNBIND
#define flow_block_cb_setup_simple(offload, list, callback, ...) \
	((void)(list), (void)(callback), -EOPNOTSUPP)
#define flow_cls_offload_flow_rule(offload) NULL
#define flow_rule_match_key(rule, key) ((void)(rule), true)
#define rb_block_needs_no_rtnl(offload) ((void)(offload))
#else
#define rb_block_needs_no_rtnl(offload) ((offload)->unlocked_driver_cb = true)
#endif

#endif
