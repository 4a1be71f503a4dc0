/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_PKT_CLS_H
#define RB_NET_PKT_CLS_H

#include_next <net/pkt_cls.h>

#if !IS_ENABLED(CONFIG_NET_TC_SKB_EXT)
/* For code under IS_ENABLED() of the same option. */
#define tc_skb_ext_alloc(skb) NULL
#define rb_tc_skb_ext_set(ext, cookie, number) ((void)0)
#elif defined(HAVE_FLOW_ACTION_COOKIE)
#define rb_tc_skb_ext_set(ext, cookie, number)             \
	do {                                               \
		if (cookie) {                              \
			(ext)->act_miss_cookie = (cookie); \
			(ext)->act_miss = 1;               \
		} else {                                   \
			(ext)->chain = (number);           \
		}                                          \
	} while (0)
#else
/* The cookie of a miss is the number of its chain: see rb/flow_ct.h. */
#define rb_tc_skb_ext_set(ext, cookie, number) ((ext)->chain = (cookie) ?: (number))
#endif

#ifndef HAVE_HTB_OFFLOAD
/* This lets the rest of it compile. Nothing calls it. */
struct tc_htb_qopt_offload {
	struct netlink_ext_ack *extack;
	u32 parent_classid;
	u16 classid;
};
#endif

/* On the baseline, drivers get this one through the header above. */
#include <net/flow_offload.h>

#endif
