/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_RDMA_IB_PACK_H
#define RB_BEFORE_4_9_RDMA_IB_PACK_H

#include_next <rdma/ib_pack.h>

#include <linux/ip.h>
#include <linux/udp.h>

/* rdma/ib_verbs.h says why no header has IP. */
#define ib_ud_header_init(length, lrh, eth, vlan, grh, ip, udp, immediate, header) \
	({                                                                         \
		ib_ud_header_init(length, lrh, eth, vlan, grh, immediate, header); \
		(ip) || (udp) ? -EINVAL : 0;                                       \
	})
#define ib_ud_ip4_csum(header) 0

struct rb_unpacked_udp {
	__be16 sport, dport, csum;
};

#define RB_MEMBER_ip4 RB_NOWHERE(struct iphdr)
#define RB_MEMBER_udp RB_NOWHERE(struct rb_unpacked_udp)

#endif
