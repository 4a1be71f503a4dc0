/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_RDMA_IB_VERBS_H
#define RB_BEFORE_4_9_RDMA_IB_VERBS_H

#include_next <rdma/ib_verbs.h>

/* 4.9's verbs over 4.4's. */
#include <linux/ip.h>

#include <rb/verbs_later.h>

#define IB_DEVICE_NODE_DESC_MAX 64
#define ib_alloc_pd(ibdev, flags) ib_alloc_pd(ibdev)
#ifndef ib_sg_to_pages
#define ib_sg_to_pages(mr, list, count, offset, set_page) ib_sg_to_pages(mr, list, count, set_page)
#endif

/* The core knows only RoCE v1, so no GID is of another type, and no frame has an IP header. */
enum ib_gid_type {
	IB_GID_TYPE_ROCE,
	IB_GID_TYPE_ROCE_UDP_ENCAP,
};

enum rdma_network_type {
	RDMA_NETWORK_IB,
	RDMA_NETWORK_IPV4,
	RDMA_NETWORK_IPV6,
};

union rdma_network_hdr {
	struct ib_grh ibgrh;
	struct {
		u8 reserved[20];
		struct iphdr roce4grh;
	};
};

#define RDMA_CORE_PORT_IBA_ROCE_UDP_ENCAP RDMA_CORE_PORT_IBA_ROCE
#define ROCE_V2_UDP_DPORT 4791
#define RB_MEMBER_gid_type RB_NOWHERE(enum ib_gid_type)

static inline bool ib_is_udata_cleared(struct ib_udata *udata, size_t offset, size_t length)
{
	const u8 __user *at = udata->inbuf + offset;
	u8 byte;

	while (length--)
		if (get_user(byte, at++) || byte)
			return false;
	return true;
}

#define IB_SA_WELL_KNOWN_GUID (BIT_ULL(57) | 2)
/* The core has no such flag, so the driver can refuse nothing for it. */
#define IB_QP_CREATE_SCATTER_FCS 0

#endif
