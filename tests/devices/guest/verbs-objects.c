// SPDX-License-Identifier: GPL-2.0-only
/* The steps for the device, its port, and the objects that need no QP. */
#include <arpa/inet.h>
#include <endian.h>
#include <string.h>
#include <sys/mman.h>

#include "verbs.h"

#define ACCESS (IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_READ | IBV_ACCESS_REMOTE_WRITE)
/* Neither end is on a page boundary, whatever the size of a page. */
#define MR_OFFSET 0x1040
#define MR_SIZE 0x28100
#define TWO_PAGES 0x2000

bool step_device(void)
{
	struct ibv_device_attr_ex ex;
	struct ibv_device_attr attr;

	if (!CALL(ibv_query_device, context, &attr) ||
	    !CALL(ibv_query_device_ex, context, NULL, &ex))
		return false;
	say("name = %s", ibv_get_device_name(context->device));
	say("fw_ver = %s", attr.fw_ver);
	say("node_guid = %016llx", (unsigned long long)be64toh(attr.node_guid));
	say("device_cap_flags = %#llx", (unsigned long long)ex.device_cap_flags_ex);
	SHOW(attr.vendor_part_id);
	SHOW(attr.phys_port_cnt);
	SHOW(attr.max_mr_size);
	SHOW(attr.page_size_cap);
	SHOW(attr.max_pd);
	SHOW(attr.max_mr);
	SHOW(attr.max_cq);
	SHOW(attr.max_cqe);
	SHOW(attr.max_qp);
	SHOW(attr.max_qp_wr);
	SHOW(attr.max_sge);
	SHOW(attr.max_qp_rd_atom);
	SHOW(attr.max_srq);
	SHOW(attr.max_ah);
	SHOW(attr.atomic_cap);
	SHOW(ex.max_wq_type_rq);
	SHOW(ex.rss_caps.rx_hash_fields_mask);
	SHOW(ex.tso_caps.max_tso);
	SHOW(ex.raw_packet_caps);
	SHOW(ex.hca_core_clock);
	SHOW(context->num_comp_vectors);
	return true;
}

bool step_port(void)
{
	char text[INET6_ADDRSTRLEN];
	struct ibv_port_attr attr;
	union ibv_gid gid;
	__be16 pkey;

	if (!CALL(ibv_query_port, context, PORT, &attr))
		return false;
	say("state = %s", ibv_port_state_str(attr.state));
	say("port_cap_flags = %#x", attr.port_cap_flags);
	SHOW(attr.link_layer);
	SHOW(attr.phys_state);
	SHOW(attr.max_mtu);
	SHOW(attr.active_mtu);
	SHOW(attr.active_width);
	SHOW(attr.active_speed);
	SHOW(attr.lid);
	SHOW(attr.gid_tbl_len);
	SHOW(attr.pkey_tbl_len);
	if (attr.gid_tbl_len) {
		if (!CALL(ibv_query_gid, context, PORT, 0, &gid))
			return false;
		say("gid = %s", inet_ntop(AF_INET6, gid.raw, text, sizeof(text)));
	}
	if (attr.pkey_tbl_len) {
		if (!CALL(ibv_query_pkey, context, PORT, 0, &pkey))
			return false;
		say("pkey = %#x", be16toh(pkey));
	}
	return true;
}

bool step_pd(void)
{
	return MAKE(PD, ibv_alloc_pd, context);
}

/*
 * Never unmapped, since an MR may be held. It starts in an odd page, or else an older mlx5 would
 * map it by larger pages when they happen to be contiguous, and send other commands.
 */
static char *new_buffer(void)
{
	char *area = mmap(NULL, TWO_PAGES + MR_OFFSET + MR_SIZE, PROT_READ | PROT_WRITE,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (!succeeded("mmap", area == MAP_FAILED ? -1 : 0))
		return NULL;
	return area + (uintptr_t)area % TWO_PAGES + MR_OFFSET;
}

static struct ibv_mr *new_mr(void)
{
	struct ibv_pd *pd = MAKE(PD, ibv_alloc_pd, context);
	char *buffer = new_buffer();

	return pd && buffer ? MAKE(MR, ibv_reg_mr, pd, buffer, MR_SIZE, ACCESS) : NULL;
}

bool step_mr(void)
{
	struct ibv_mr *mr = new_mr();

	return mr && EXPECT(mr->lkey != 0, true) && EXPECT(mr->rkey != 0, true);
}

bool step_rereg(void)
{
	struct ibv_pd *other = MAKE(PD, ibv_alloc_pd, context);
	struct ibv_mr *mr = other ? new_mr() : NULL;
	char *buffer = new_buffer();

	return mr && buffer &&
	       CALL(ibv_rereg_mr, mr, IBV_REREG_MR_CHANGE_PD | IBV_REREG_MR_CHANGE_ACCESS, other,
		    NULL, 0, IBV_ACCESS_LOCAL_WRITE) &&
	       CALL(ibv_rereg_mr, mr, IBV_REREG_MR_CHANGE_TRANSLATION, NULL, buffer, MR_SIZE / 2,
		    0) &&
	       EXPECT(mr->length, MR_SIZE / 2);
}

bool step_mw(void)
{
	struct ibv_pd *pd = MAKE(PD, ibv_alloc_pd, context);

	return pd && MAKE(MW, ibv_alloc_mw, pd, IBV_MW_TYPE_1) &&
	       MAKE(MW, ibv_alloc_mw, pd, IBV_MW_TYPE_2);
}

bool step_cq(void)
{
	struct ibv_comp_channel *channel = MAKE(CHANNEL, ibv_create_comp_channel, context);
	struct ibv_cq *cq =
		channel ? MAKE(CQ, ibv_create_cq, context, 200, NULL, channel, 0) : NULL;
	struct ibv_wc wc;

	if (!cq)
		return false;
	SHOW(cq->cqe);
	return CALL(ibv_req_notify_cq, cq, 0) && EXPECT(ibv_poll_cq(cq, 1, &wc), 0);
}

bool step_cq_ex(void)
{
	struct ibv_cq_init_attr_ex attr = { .cqe = 100, .wc_flags = IBV_WC_STANDARD_FLAGS };
	struct ibv_cq_ex *cq = MAKE(CQ, ibv_create_cq_ex, context, &attr);

	if (cq)
		SHOW(cq->cqe);
	return cq;
}

bool step_cq_resize(void)
{
	struct ibv_cq *cq = MAKE(CQ, ibv_create_cq, context, 100, NULL, NULL, 0);

	return cq && CALL(ibv_resize_cq, cq, 1000) && EXPECT(cq->cqe >= 1000, true);
}

bool step_cq_moderate(void)
{
	struct ibv_cq *cq = MAKE(CQ, ibv_create_cq, context, 100, NULL, NULL, 0);
	struct ibv_modify_cq_attr attr = {
		.attr_mask = IBV_CQ_ATTR_MODERATE,
		.moderate = { .cq_count = 7, .cq_period = 21 },
	};

	return cq && CALL(ibv_modify_cq, cq, &attr);
}

bool own_address(struct ibv_ah_attr *address)
{
	struct ibv_port_attr port;

	if (!CALL(ibv_query_port, context, PORT, &port))
		return false;
	*address = (struct ibv_ah_attr){
		.dlid = port.lid,
		.sl = 3,
		.static_rate = IBV_RATE_10_GBPS,
		.is_global = port.link_layer == IBV_LINK_LAYER_ETHERNET ||
			     (port.flags & IBV_QPF_GRH_REQUIRED),
		.port_num = PORT,
	};
	if (!address->is_global)
		return true;

	/* An IPv4 address resolves without IPv6's link-local set-up. The last is RoCE v2's. */
	address->grh.hop_limit = 64;
	for (int i = 0; i < port.gid_tbl_len && i < 8; i++) {
		union ibv_gid gid;
		struct in6_addr ip;

		if (!CALL(ibv_query_gid, context, PORT, i, &gid))
			return false;
		memcpy(&ip, gid.raw, sizeof(ip));
		if (!i || IN6_IS_ADDR_V4MAPPED(&ip)) {
			address->grh.sgid_index = i;
			address->grh.dgid = gid;
		}
	}
	return true;
}

bool step_ah(void)
{
	struct ibv_pd *pd = MAKE(PD, ibv_alloc_pd, context);
	struct ibv_ah_attr address;

	return pd && own_address(&address) && MAKE(AH, ibv_create_ah, pd, &address);
}
