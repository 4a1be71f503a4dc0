/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_IF_LINK_H
#define RB_BEFORE_4_4_LINUX_IF_LINK_H

#include_next <linux/if_link.h>

/* A VF's link follows the port's, and nothing asks for its counters. */
enum {
	IFLA_VF_LINK_STATE_AUTO,
	IFLA_VF_LINK_STATE_ENABLE,
	IFLA_VF_LINK_STATE_DISABLE
};

struct ifla_vf_stats {
	u64 rx_packets, tx_packets, rx_bytes, tx_bytes;
};

#define RB_MEMBER_max_tx_rate RB_CALLED(tx_rate)
#define RB_MEMBER_min_tx_rate RB_NOWHERE(u32)
#define RB_MEMBER_linkstate RB_NOWHERE(u32)

#endif
