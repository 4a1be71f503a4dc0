/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_RDMA_IB_VERBS_H
#define RB_BEFORE_4_14_RDMA_IB_VERBS_H

#include_next <rdma/ib_verbs.h>

/* 4.14's verbs over 4.9's. */
#include <linux/ip.h>
#include <linux/ipv6.h>
#include <net/ip.h>
#include <net/ipv6.h>

/* An address has no type. Its port's link layer decides, and rb/addresses.h knows that. */
enum rdma_ah_attr_type {
	RDMA_AH_ATTR_TYPE_IB,
	RDMA_AH_ATTR_TYPE_ROCE,
};

typedef struct ib_ah_attr rb_core_ah_attr;
#define rb_core_dlid(attr) ((attr)->dlid)
#define rb_core_path_bits(attr) ((attr)->src_path_bits)
#define rb_set_core_type(attr, kind) ((void)0)
#define rb_core_create_ah ib_create_ah
#define rb_core_destroy_ah ib_destroy_ah
#ifndef rb_core_dmac
#define rb_core_dmac(attr) ((attr)->dmac)
#endif

#define rb_ah_type(ah, port) rdma_ah_find_type((ah)->device, port)
#define RB_MEMBER_type RB_NOWHERE(enum rdma_ah_attr_type)

/* The core keeps no port of a QP's. */
#define RB_MEMBER_port RB_NOWHERE(u8)
#define RB_MEMBER_cq RB_CALLED(xrc.cq)
#define ib_srq_has_cq(type) ((type) == IB_SRQT_XRC)

#define rdma_is_port_valid(ibdev, port) ((port) >= 1 && (port) <= (ibdev)->phys_port_cnt)
#define ib_lid_cpu16(lid) ((u16)(lid))
#define ib_lid_be16(lid) cpu_to_be16(lid)

/* Only the device's own events tell of a port's state then, as with the in-box driver. */
#define ib_get_cached_port_state(ibdev, port, state) (*(state) = IB_PORT_NOP, -EOPNOTSUPP)

/* The core has no place for these, and no user can ask for them. */
#define IB_USER_VERBS_EX_CMD_MODIFY_QP IB_USER_VERBS_CMD_MODIFY_QP
#define RDMA_CORE_PORT_RAW_PACKET 0
#define IB_RAW_PACKET_CAP_SCATTER_FCS 0
#define IB_WQ_FLAGS_SCATTER_FCS 0
#define IB_WQ_FLAGS 0
#define RB_MEMBER_create_flags RB_NOWHERE(u32)
#define RB_MEMBER_raw_packet_caps RB_NOWHERE(u32)

/* User space's number. */
#define IB_SPEED_HDR 64

enum rdma_netdev_t {
	RDMA_NETDEV_IPOIB,
};

#define IB_FW_VERSION_NAME_MAX 32

/* The last 20 bytes of a GRH may be an IPv4 header, and the first 20 are then undefined. */
static inline int rb_rdma_header_version(const union rdma_network_hdr *header)
{
	const struct iphdr *ip = &header->roce4grh;

	if (((const struct ipv6hdr *)header)->version != 6)
		return ip->version == 4 ? 4 : 0;
	return ip->version == 4 && ip->ihl == 5 && !ip_fast_csum(ip, 5) ? 4 : 6;
}
#define ib_get_rdma_header_version rb_rdma_header_version

static inline int ib_get_gids_from_rdma_hdr(const union rdma_network_hdr *header,
					    enum rdma_network_type type, union ib_gid *sgid,
					    union ib_gid *dgid)
{
	if (type == RDMA_NETWORK_IPV4) {
		ipv6_addr_set_v4mapped(header->roce4grh.saddr, (struct in6_addr *)sgid);
		ipv6_addr_set_v4mapped(header->roce4grh.daddr, (struct in6_addr *)dgid);
	} else {
		*sgid = header->ibgrh.sgid;
		*dgid = header->ibgrh.dgid;
	}
	return 0;
}

#endif
