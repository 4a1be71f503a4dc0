// SPDX-License-Identifier: GPL-2.0-only
/* The steps for QPs, and for what feeds them: SRQs, WQs, flows and multicast groups. */
#include <fcntl.h>

#include "verbs.h"

#define QKEY 0x11223344
#define DEST_QPN 0x1234
#define RQ_PSN 0x56789
#define SQ_PSN 0xabcde
#define QP_ACCESS IBV_ACCESS_REMOTE_WRITE

static const struct ibv_qp_cap capacity = {
	.max_send_wr = 32,
	.max_recv_wr = 32,
	.max_send_sge = 1,
	.max_recv_sge = 1,
};

/* What each transition needs beside the state. */
static const struct transitions {
	int init, rtr, rts;
} masks[] = {
	[IBV_QPT_RC] = {
		IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS,
		IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
			IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER,
		IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
			IBV_QP_MAX_QP_RD_ATOMIC,
	},
	[IBV_QPT_UC] = {
		IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS,
		IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN,
		IBV_QP_SQ_PSN,
	},
	[IBV_QPT_UD] = { IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_QKEY, 0, IBV_QP_SQ_PSN },
	[IBV_QPT_RAW_PACKET] = { IBV_QP_PORT, 0, 0 },
	[IBV_QPT_XRC_RECV] = { IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS, 0, 0 },
};

struct base {
	struct ibv_pd *pd;
	struct ibv_cq *cq;
};

static bool make_base(struct base *base)
{
	base->pd = MAKE(PD, ibv_alloc_pd, context);
	base->cq = base->pd ? MAKE(CQ, ibv_create_cq, context, 100, NULL, NULL, 0) : NULL;
	return base->cq;
}

static bool move(struct ibv_qp *qp, enum ibv_qp_state state, int mask)
{
	struct ibv_qp_attr attr = {
		.qp_state = state,
		.port_num = PORT,
		.qkey = QKEY,
		.qp_access_flags = QP_ACCESS,
		.path_mtu = IBV_MTU_1024,
		.dest_qp_num = DEST_QPN,
		.rq_psn = RQ_PSN,
		.sq_psn = SQ_PSN,
		.max_dest_rd_atomic = 2,
		.max_rd_atomic = 4,
		.min_rnr_timer = 12,
		.timeout = 14,
		.retry_cnt = 6,
		.rnr_retry = 5,
	};

	if ((mask & IBV_QP_AV) && !own_address(&attr.ah_attr))
		return false;
	return CALL(ibv_modify_qp, qp, &attr, IBV_QP_STATE | mask) && EXPECT(qp->state, state);
}

static struct ibv_qp *ready_qp(const struct base *base, enum ibv_qp_type type, struct ibv_srq *srq)
{
	struct ibv_qp_init_attr init = {
		.send_cq = base->cq,
		.recv_cq = base->cq,
		.srq = srq,
		.cap = capacity,
		.qp_type = type,
	};
	struct ibv_qp *qp = MAKE(QP, ibv_create_qp, base->pd, &init);

	if (!qp)
		return NULL;
	SHOW(init.cap.max_send_wr);
	SHOW(init.cap.max_recv_wr);
	SHOW(init.cap.max_inline_data);
	if (!move(qp, IBV_QPS_INIT, masks[type].init) || !move(qp, IBV_QPS_RTR, masks[type].rtr) ||
	    !move(qp, IBV_QPS_RTS, masks[type].rts))
		return NULL;
	return qp;
}

/* What went down to the device must come back from it. */
static bool query(struct ibv_qp *qp)
{
	const struct transitions *set = &masks[qp->qp_type];
	int mask = set->init | set->rtr | set->rts;
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;
	bool ok;

	if (!CALL(ibv_query_qp, qp, &attr, IBV_QP_STATE | mask, &init))
		return false;
	ok = EXPECT(attr.qp_state, IBV_QPS_RTS);
	ok &= EXPECT(attr.port_num, PORT);
	if (mask & IBV_QP_QKEY)
		ok &= EXPECT(attr.qkey, QKEY);
	if (mask & IBV_QP_SQ_PSN)
		ok &= EXPECT(attr.sq_psn, SQ_PSN);
	if (mask & IBV_QP_AV) {
		ok &= EXPECT(attr.path_mtu, IBV_MTU_1024);
		ok &= EXPECT(attr.dest_qp_num, DEST_QPN);
		ok &= EXPECT(attr.rq_psn, RQ_PSN);
		ok &= EXPECT(attr.qp_access_flags, QP_ACCESS);
		SHOW(attr.ah_attr.dlid);
		SHOW(attr.ah_attr.sl);
		SHOW(attr.ah_attr.static_rate);
		SHOW(attr.ah_attr.grh.sgid_index);
	}
	if (mask & IBV_QP_TIMEOUT) {
		ok &= EXPECT(attr.max_dest_rd_atomic, 2);
		ok &= EXPECT(attr.max_rd_atomic, 4);
		ok &= EXPECT(attr.min_rnr_timer, 12);
		ok &= EXPECT(attr.timeout, 14);
		ok &= EXPECT(attr.retry_cnt, 6);
		ok &= EXPECT(attr.rnr_retry, 5);
	}
	return ok;
}

static bool life_of_qp(enum ibv_qp_type type, bool can_query)
{
	struct base base;
	struct ibv_qp *qp = make_base(&base) ? ready_qp(&base, type, NULL) : NULL;

	return qp && (!can_query || query(qp)) &&
	       (holding || (move(qp, IBV_QPS_ERR, 0) && move(qp, IBV_QPS_RESET, 0)));
}

bool step_rc(void)
{
	return life_of_qp(IBV_QPT_RC, true);
}

/* For a provider that has no ibv_query_qp(). */
bool step_rc_unqueried(void)
{
	return life_of_qp(IBV_QPT_RC, false);
}

bool step_uc(void)
{
	return life_of_qp(IBV_QPT_UC, true);
}

bool step_ud(void)
{
	return life_of_qp(IBV_QPT_UD, true);
}

bool step_raw(void)
{
	return life_of_qp(IBV_QPT_RAW_PACKET, true);
}

/* A held QP stays attached, so only the death of the process destroys it. */
bool step_mcast(void)
{
	const union ibv_gid group = { .raw = { 0xff, 0x12, 0x40, 0x1b, [15] = 0x42 } };
	const uint16_t lid = 0xc042;
	struct base base;
	struct ibv_qp *qp = make_base(&base) ? ready_qp(&base, IBV_QPT_UD, NULL) : NULL;

	return qp && CALL(ibv_attach_mcast, qp, &group, lid) &&
	       (holding || CALL(ibv_detach_mcast, qp, &group, lid));
}

bool step_flow(void)
{
	struct {
		struct ibv_flow_attr attr;
		struct ibv_flow_spec_eth eth;
	} rule = {
		.attr = { .size = sizeof(rule), .num_of_specs = 1, .port = PORT },
		.eth = {
			.type = IBV_FLOW_SPEC_ETH,
			.size = sizeof(rule.eth),
			.val.dst_mac = { 0x02, 0, 0, 0, 0xf1, 0x0f },
			.mask.dst_mac = { 0xff, 0xff, 0xff, 0xff, 0xff, 0xff },
		},
	};
	struct base base;
	struct ibv_qp *qp = make_base(&base) ? ready_qp(&base, IBV_QPT_RAW_PACKET, NULL) : NULL;

	if (!qp || !MAKE(FLOW, ibv_create_flow, qp, &rule.attr))
		return false;
	/* The drivers index their ports by it, and leave the check to a newer core. */
	rule.attr.port = 200;
	return EXPECT(ibv_create_flow(qp, &rule.attr) ? 0 : errno, EINVAL);
}

bool step_srq(void)
{
	struct ibv_srq_init_attr init = { .attr = { .max_wr = 100, .max_sge = 1 } };
	struct ibv_srq_attr attr = { .srq_limit = 10 };
	struct base base;
	struct ibv_srq *srq = make_base(&base) ? MAKE(SRQ, ibv_create_srq, base.pd, &init) : NULL;

	if (!srq || !CALL(ibv_modify_srq, srq, &attr, IBV_SRQ_LIMIT))
		return false;
	attr.srq_limit = 0;
	if (!CALL(ibv_query_srq, srq, &attr))
		return false;
	SHOW(attr.max_wr);
	SHOW(attr.max_sge);
	return EXPECT(attr.srq_limit, 10) && ready_qp(&base, IBV_QPT_RC, srq);
}

bool step_xrc(void)
{
	struct ibv_xrcd_init_attr domain = {
		.comp_mask = IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS,
		.fd = -1,
		.oflags = O_CREAT,
	};
	struct ibv_srq_init_attr_ex srq = {
		.attr = { .max_wr = 100, .max_sge = 1 },
		.comp_mask = IBV_SRQ_INIT_ATTR_TYPE | IBV_SRQ_INIT_ATTR_PD |
			     IBV_SRQ_INIT_ATTR_XRCD | IBV_SRQ_INIT_ATTR_CQ,
		.srq_type = IBV_SRQT_XRC,
	};
	struct ibv_qp_init_attr_ex target = {
		.qp_type = IBV_QPT_XRC_RECV,
		.comp_mask = IBV_QP_INIT_ATTR_XRCD,
	};
	struct base base;
	struct ibv_qp *qp;

	if (!make_base(&base))
		return false;
	srq.pd = base.pd;
	srq.cq = base.cq;
	srq.xrcd = target.xrcd = MAKE(XRCD, ibv_open_xrcd, context, &domain);
	if (!srq.xrcd || !MAKE(SRQ, ibv_create_srq_ex, context, &srq))
		return false;
	qp = MAKE(QP, ibv_create_qp_ex, context, &target);
	return qp && move(qp, IBV_QPS_INIT, masks[IBV_QPT_XRC_RECV].init);
}

static bool move_wq(struct ibv_wq *wq, enum ibv_wq_state state)
{
	struct ibv_wq_attr attr = { .attr_mask = IBV_WQ_ATTR_STATE, .wq_state = state };

	return CALL(ibv_modify_wq, wq, &attr) && EXPECT(wq->state, state);
}

static struct ibv_qp *rss_qp(struct ibv_pd *pd, struct ibv_wq *wq)
{
	static uint8_t key[40] = { 0x6d, 0x5a, 0x56, 0xda };
	struct ibv_rwq_ind_table_init_attr table = { .log_ind_tbl_size = 0, .ind_tbl = &wq };
	struct ibv_qp_init_attr_ex init = {
		.qp_type = IBV_QPT_RAW_PACKET,
		.comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_IND_TABLE |
			     IBV_QP_INIT_ATTR_RX_HASH,
		.pd = pd,
		.rx_hash_conf = {
			.rx_hash_function = IBV_RX_HASH_FUNC_TOEPLITZ,
			.rx_hash_key_len = sizeof(key),
			.rx_hash_key = key,
			.rx_hash_fields_mask = IBV_RX_HASH_SRC_IPV4 | IBV_RX_HASH_DST_IPV4,
		},
	};

	init.rwq_ind_tbl = MAKE(IND_TABLE, ibv_create_rwq_ind_table, context, &table);
	return init.rwq_ind_tbl ? MAKE(QP, ibv_create_qp_ex, context, &init) : NULL;
}

static bool life_of_wq(bool start_qp)
{
	struct ibv_wq_init_attr init = { .wq_type = IBV_WQT_RQ, .max_wr = 64, .max_sge = 1 };
	struct base base;
	struct ibv_wq *wq;
	struct ibv_qp *qp;

	if (!make_base(&base))
		return false;
	init.pd = base.pd;
	init.cq = base.cq;
	wq = MAKE(WQ, ibv_create_wq, context, &init);
	if (!wq || !move_wq(wq, IBV_WQS_RDY))
		return false;
	SHOW(init.max_wr);
	qp = rss_qp(base.pd, wq);
	if (!qp || (start_qp && !(move(qp, IBV_QPS_INIT, IBV_QP_PORT) && move(qp, IBV_QPS_RTR, 0))))
		return false;
	return holding || move_wq(wq, IBV_WQS_ERR);
}

bool step_wq(void)
{
	return life_of_wq(false);
}

/* For a provider whose RSS QPs have states, and whose WQs reach the device only with them. */
bool step_wq_started(void)
{
	return life_of_wq(true);
}
