// SPDX-License-Identifier: GPL-2.0-only
/* Queue pairs with their state machine, DC targets, XRC SRQs and multicast groups. */
#include "hca.h"

enum {
	/* The QP under an IPoIB interface, which has its queues elsewhere. */
	ULP_ENHANCED_IPOIB = 2,
};

struct attachment {
	struct model_object object;
	uint32_t qpn;
	u8 gid[16];
};

static void release_qp(struct model *m G_GNUC_UNUSED, void *object)
{
	g_free(((struct qp *)object)->receive.ring.pages.address);
}

const struct model_kind qp_kind = {
	.name = "qp", .size = sizeof(struct qp), .first_id = FIRST_QP, .release = release_qp
};
const struct model_kind dct_kind = { .name = "dct",
				     .size = sizeof(struct dct),
				     .first_id = FIRST_DCT };
const struct model_kind xrc_srq_kind = { .name = "xrc_srq",
					 .size = sizeof(struct srq),
					 .first_id = FIRST_XRC_SRQ,
					 .release = srq_release };
static const struct model_kind attachment_kind = { .name = "multicast_attachment",
						   .size = sizeof(struct attachment) };

static void check_qp(struct call *call, const u8 *context)
{
	uint32_t srqn = GET(qpc, context, srqn_rmpn_xrqn);

	/* The QP for UMR gets its PD on the way to INIT. */
	if (GET(qpc, context, st) != MLX5_QPC_ST_REG_UMR)
		call_hold(call, &pd_kind, GET(qpc, context, pd));
	call_hold(call, &cq_kind, GET(qpc, context, cqn_snd));
	call_hold(call, &cq_kind, GET(qpc, context, cqn_rcv));
	if (GET(qpc, context, st) == MLX5_QPC_ST_XRC)
		call_hold(call, &xrcd_kind, GET(qpc, context, xrcd));
	else if (GET(qpc, context, rq_type) == RQ_SHARED)
		call_hold(call, &rmp_kind, srqn);
	if (!GET(qpc, context, no_sq))
		call_find(call, &uar_kind, GET(qpc, context, uar_page));
	REQUIRE(call, GET(qpc, context, st) != MLX5_QPC_ST_QP0 || call->hca->ib);
}

static void create_qp(struct call *call)
{
	u8 *context = AT(create_qp_in, call->in, qpc);
	struct ring receive = { .log_size = GET(qpc, context, log_rq_size),
				.log_stride = GET(qpc, context, log_rq_stride) + 4,
				.record = GET64(qpc, context, dbr_addr) };
	struct ring send = { .log_size = GET(qpc, context, log_sq_size),
			     .log_stride = 6,
			     .record = receive.record + 4 };
	uint64_t receive_bytes = qp_has_own_rq(context) ? ring_bytes(&receive) : 0;
	uint64_t bytes = receive_bytes + (GET(qpc, context, no_sq) ? 0 : ring_bytes(&send));
	unsigned int log_page_size = GET(qpc, context, log_page_size);
	struct qp *qp;

	if (GET(qpc, context, ulp_stateless_offload_mode) != ULP_ENHANCED_IPOIB) {
		check_qp(call, context);
		receive.pages = call_pages(call, AT(create_qp_in, call->in, pas), log_page_size,
					   GET(qpc, context, page_offset), bytes);
	}
	/* A process's pages are as large as its memory happens to be contiguous. */
	if (GET(qpc, context, rlky))
		model_detail(call->model, "log_page_size=%u", log_page_size);
	SET(qpc, context, log_page_size, 0);
	SET(qpc, context, page_offset, 0);
	SET(qpc, context, dbr_addr, 0);
	call_detail(call, "context", context, SIZE(qpc));

	qp = call_create(call);
	if (!qp) {
		g_free(receive.pages.address);
		return;
	}
	memcpy(qp->context, context, SIZE(qpc));
	memcpy(qp->initial, context, SIZE(qpc));
	send.pages = receive.pages;
	send.pages.offset += receive_bytes;
	qp->send = (struct work_queue){ .ring = send,
					.number = qp->object.id,
					.pd = GET(qpc, context, pd),
					.cqn = GET(qpc, context, cqn_snd),
					.user_index = GET(qpc, context, user_index) };
	qp->receive = qp->send;
	qp->receive.ring = receive;
	qp->receive.cqn = GET(qpc, context, cqn_rcv);
}

static void flush(struct hca *hca, struct qp *qp)
{
	if (!qp->receive.ring.pages.count)
		return;
	if (!GET(qpc, qp->context, no_sq))
		send_run_qp(hca, qp);
	if (qp_has_own_rq(qp->context))
		receive_flush(hca, &qp->receive);
}

bool qp_resume_all(struct hca *hca)
{
	g_autoptr(GPtrArray) qps = model_list(&hca->model, &qp_kind);
	bool found = false;

	for (guint i = 0; i < qps->len; i++) {
		struct qp *qp = qps->pdata[i];

		if (GET(qpc, qp->context, state) == MLX5_QPC_STATE_ERR) {
			flush(hca, qp);
			found = true;
		} else if (qp->progress.waiting) {
			send_run_qp(hca, qp);
			found = true;
		}
	}
	return found;
}

void qp_fail(struct hca *hca, struct qp *qp)
{
	SET(qpc, qp->context, state, MLX5_QPC_STATE_ERR);
	rdma_resume_later(&hca->rdma);
}

static void qp_to_error(struct call *call)
{
	struct qp *qp = call_object(call);

	if (!qp)
		return;
	qp_fail(call->hca, qp);
	flush(call->hca, qp);
}

static void stop(struct qp *qp)
{
	memcpy(qp->context, qp->initial, SIZE(qpc));
	qp->send.consumed = qp->receive.consumed = 0;
	qp->progress.waiting = qp->faulted = false;
	qp->faults = 0;
}

static void qp_to_reset(struct call *call)
{
	struct qp *qp = call_object(call);

	if (qp)
		stop(qp);
}

static void destroy_qp(struct call *call)
{
	struct qp *qp = call_object(call);

	/* The driver frees the rings whatever the answer is. */
	if (qp)
		stop(qp);
	call_destroy(call, qp);
}

/* The transitions that always take a field, and the bits of opt_param_mask with which others do. */
#define TO_INIT MLX5_CMD_OP_RST2INIT_QP
#define TO_RTR MLX5_CMD_OP_INIT2RTR_QP
#define TO_RTS MLX5_CMD_OP_RTR2RTS_QP
#define PATH(member) FIELD_INIT(qpc, primary_address_path.member)

static const struct {
	struct field field;
	uint16_t opcode;
	uint32_t option;
} qp_fields[] = {
	{ FIELD_INIT(qpc, secondary_address_path), 0, 1 << 0 },
	{ FIELD_INIT(qpc, rre), TO_INIT, 1 << 1 },
	{ FIELD_INIT(qpc, rae), TO_INIT, 1 << 2 },
	{ FIELD_INIT(qpc, rwe), TO_INIT, 1 << 3 },
	{ PATH(pkey_index), TO_INIT, 1 << 4 },
	{ FIELD_INIT(qpc, q_key), TO_INIT, 1 << 5 },
	{ FIELD_INIT(qpc, pm_state), TO_INIT, 1 << 10 },
	{ PATH(vhca_port_num), TO_INIT, 1 << 16 },
	{ FIELD_INIT(qpc, counter_set_id), TO_INIT, 1 << 25 },
	{ FIELD_INIT(qpc, min_rnr_nak), TO_RTR, 1 << 6 },
	{ FIELD_INIT(qpc, log_rra_max), TO_RTR, 1 << 9 },
	{ FIELD_INIT(qpc, mtu), TO_RTR, 0 },
	{ FIELD_INIT(qpc, log_msg_max), TO_RTR, 0 },
	{ FIELD_INIT(qpc, remote_qpn), TO_RTR, 0 },
	{ FIELD_INIT(qpc, next_rcv_psn), TO_RTR, 0 },
	{ PATH(grh), TO_RTR, 0 },
	{ PATH(mlid), TO_RTR, 0 },
	{ PATH(rlid), TO_RTR, 0 },
	{ PATH(src_addr_index), TO_RTR, 0 },
	{ PATH(stat_rate), TO_RTR, 0 },
	{ PATH(hop_limit), TO_RTR, 0 },
	{ PATH(tclass), TO_RTR, 0 },
	{ PATH(flow_label), TO_RTR, 0 },
	{ PATH(rgid_rip), TO_RTR, 0 },
	{ PATH(udp_sport), TO_RTR, 0 },
	{ PATH(eth_prio), TO_RTR, 0 },
	{ PATH(sl), TO_RTR, 0 },
	{ PATH(rmac_47_32), TO_RTR, 0 },
	{ PATH(rmac_31_0), TO_RTR, 0 },
	{ FIELD_INIT(qpc, log_sra_max), TO_RTS, 1 << 8 },
	{ FIELD_INIT(qpc, retry_count), TO_RTS, 1 << 12 },
	{ FIELD_INIT(qpc, rnr_retry), TO_RTS, 1 << 13 },
	{ PATH(ack_timeout), TO_RTS, 1 << 14 },
	{ FIELD_INIT(qpc, next_send_psn), TO_RTS, 0 },
};

/* All these commands have the layout of RST2INIT_QP. */
static struct qp *modify_qp(struct call *call, unsigned int from, unsigned int to)
{
	uint32_t options = GET(rst2init_qp_in, call->in, opt_param_mask);
	u8 *context = AT(rst2init_qp_in, call->in, qpc);
	struct qp *qp = call_object(call);

	SET(qpc, context, dbr_addr, 0);
	model_detail(call->model, "options=0x%x", options);
	call_detail(call, "context", context, SIZE(qpc));
	if (qp && GET(qpc, qp->context, state) != from)
		call_refuse(call, STATUS_BAD_QP_STATE, "the QP is in state %u",
			    GET(qpc, qp->context, state));
	if (GET(qpc, context, counter_set_id))
		call_find(call, &counter_kind, GET(qpc, context, counter_set_id));
	REQUIRE(call, GET(qpc, context, primary_address_path.vhca_port_num) <= 1);
	if (call->status)
		return NULL;
	for (size_t i = 0; i < ARRAY_SIZE(qp_fields); i++)
		if (qp_fields[i].opcode == call->command->opcode || qp_fields[i].option & options)
			field_copy(qp->context, context, qp_fields[i].field);
	SET(qpc, qp->context, state, to);
	return qp;
}

static void qp_to_init(struct call *call)
{
	uint32_t pd = GET(rst2init_qp_in, call->in, qpc.pd);
	struct qp *qp = modify_qp(call, MLX5_QPC_STATE_RST, MLX5_QPC_STATE_INIT);

	if (qp && GET(qpc, qp->context, st) == MLX5_QPC_ST_REG_UMR && call_find(call, &pd_kind, pd))
		qp->send.pd = ANY_PD;
}

static void qp_stay_init(struct call *call)
{
	modify_qp(call, MLX5_QPC_STATE_INIT, MLX5_QPC_STATE_INIT);
}

static void qp_to_rtr(struct call *call)
{
	modify_qp(call, MLX5_QPC_STATE_INIT, MLX5_QPC_STATE_RTR);
}

static void qp_to_rts(struct call *call)
{
	modify_qp(call, MLX5_QPC_STATE_RTR, MLX5_QPC_STATE_RTS);
}

static void qp_stay_rts(struct call *call)
{
	modify_qp(call, MLX5_QPC_STATE_RTS, MLX5_QPC_STATE_RTS);
}

static void query_qp(struct call *call)
{
	struct qp *qp = call_object(call);

	if (!qp)
		return;
	memcpy(AT(query_qp_out, call->out, qpc), qp->context, SIZE(qpc));
	if (call->hca->reported_rate)
		SET(query_qp_out, call->out, qpc.primary_address_path.stat_rate,
		    call->hca->reported_rate);
}

static void create_dct(struct call *call)
{
	const u8 *context = AT(create_dct_in, call->in, dct_context_entry);
	struct dct *dct;

	model_detail(call->model, "eth_prio=%u", GET(dctc, context, eth_prio));
	call_detail(call, "context", context, SIZE(dctc));
	call_hold(call, &pd_kind, GET(dctc, context, pd));
	call_hold(call, &cq_kind, GET(dctc, context, cqn));
	call_hold(call, &rmp_kind, GET(dctc, context, srqn_xrqn));
	REQUIRE(call, GET(dctc, context, port) == 1);
	dct = call_create(call);
	if (dct)
		memcpy(dct->context, context, SIZE(dctc));
}

static void query_dct(struct call *call)
{
	struct dct *dct = call_object(call);

	if (dct)
		memcpy(AT(query_dct_out, call->out, dct_context_entry), dct->context, SIZE(dctc));
}

static void drain_dct(struct call *call)
{
	struct dct *dct = call_object(call);

	if (!dct)
		return;
	SET(dctc, dct->context, state, MLX5_DCTC_STATE_DRAINED);
	event_post(call->hca, EVENT_DCT_DRAINED, 0,
		   (uint32_t[EVENT_WORDS]){ [6] = dct->object.id });
}

static void destroy_dct(struct call *call)
{
	struct dct *dct = call_object(call);

	if (dct && GET(dctc, dct->context, state) != MLX5_DCTC_STATE_DRAINED)
		call_refuse(call, STATUS_BAD_RESOURCE_STATE, "the DCT is not drained");
	else
		call_destroy(call, dct);
}

void srq_release(struct model *m G_GNUC_UNUSED, void *srq)
{
	g_free(((struct srq *)srq)->queue.pages.address);
}

void srq_create(struct call *call, const u8 *context, size_t size, struct ring ring, uint32_t pd)
{
	struct srq *srq = call_create(call);

	if (!srq) {
		g_free(ring.pages.address);
		return;
	}
	memcpy(srq->context, context, size);
	srq->queue = (struct mlx_srq){ ring.pages, 1 << ring.log_size, 1 << ring.log_stride,
				       ring.record, pd };
}

static void create_xrc_srq(struct call *call)
{
	u8 *context = AT(create_xrc_srq_in, call->in, xrc_srq_context_entry);
	struct ring ring = { .log_size = GET(xrc_srqc, context, log_xrc_srq_size),
			     .log_stride = GET(xrc_srqc, context, log_rq_stride) + 4 };

	ring.record = (uint64_t)GET(xrc_srqc, context, db_record_addr_h) << 32 |
		      GET(xrc_srqc, context, db_record_addr_l) << 2;
	ring.pages = call_pages(call, AT(create_xrc_srq_in, call->in, pas),
				GET(xrc_srqc, context, log_page_size),
				GET(xrc_srqc, context, page_offset), ring_bytes(&ring));
	SET(xrc_srqc, context, log_page_size, 0);
	SET(xrc_srqc, context, page_offset, 0);
	SET(xrc_srqc, context, db_record_addr_h, 0);
	SET(xrc_srqc, context, db_record_addr_l, 0);
	call_detail(call, "context", context, SIZE(xrc_srqc));
	call_hold(call, &pd_kind, GET(xrc_srqc, context, pd));
	call_hold(call, &cq_kind, GET(xrc_srqc, context, cqn));
	call_hold(call, &xrcd_kind, GET(xrc_srqc, context, xrcd));
	srq_create(call, context, SIZE(xrc_srqc), ring, GET(xrc_srqc, context, pd));
}

static void arm_xrc_srq(struct call *call)
{
	struct srq *srq = call_object(call);

	if (srq)
		SET(xrc_srqc, srq->context, lwm, GET(arm_xrc_srq_in, call->in, lwm));
}

static void query_xrc_srq(struct call *call)
{
	struct srq *srq = call_object(call);

	if (srq)
		memcpy(AT(query_xrc_srq_out, call->out, xrc_srq_context_entry), srq->context,
		       SIZE(xrc_srqc));
}

/* Attaching and detaching have the same layout. */
static struct attachment *find_attachment(struct call *call)
{
	g_autoptr(GPtrArray) all = model_list(call->model, &attachment_kind);

	command_accept(call);
	for (guint i = 0; i < all->len; i++) {
		struct attachment *attachment = all->pdata[i];

		if (attachment->qpn == GET(attach_to_mcg_in, call->in, qpn) &&
		    !memcmp(attachment->gid, AT(attach_to_mcg_in, call->in, multicast_gid), 16))
			return attachment;
	}
	return NULL;
}

static void attach(struct call *call)
{
	struct attachment *attachment;

	call_destroy(call, find_attachment(call));
	call_hold(call, &qp_kind, GET(attach_to_mcg_in, call->in, qpn));
	attachment = call_create(call);
	if (!attachment)
		return;
	attachment->qpn = GET(attach_to_mcg_in, call->in, qpn);
	memcpy(attachment->gid, AT(attach_to_mcg_in, call->in, multicast_gid), 16);
}

static void detach(struct call *call)
{
	struct attachment *attachment = find_attachment(call);

	REQUIRE(call, attachment);
	call_destroy(call, attachment);
}

const struct command qp_commands[] = {
	CREATE(CREATE_QP, create_qp, create_qp, qp_kind, LOG_QPS),
	DESTROY(DESTROY_QP, destroy_qp, destroy_qp, qp_kind),
	COMMAND(RST2INIT_QP, rst2init_qp, qp_to_init, .kind = &qp_kind),
	COMMAND(INIT2INIT_QP, init2init_qp, qp_stay_init, .kind = &qp_kind),
	COMMAND(INIT2RTR_QP, init2rtr_qp, qp_to_rtr, .kind = &qp_kind),
	COMMAND(RTR2RTS_QP, rtr2rts_qp, qp_to_rts, .kind = &qp_kind),
	COMMAND(RTS2RTS_QP, rts2rts_qp, qp_stay_rts, .kind = &qp_kind),
	COMMAND(2ERR_QP, qp_2err, qp_to_error, .kind = &qp_kind),
	COMMAND(2RST_QP, qp_2rst, qp_to_reset, .kind = &qp_kind),
	COMMAND(QUERY_QP, query_qp, query_qp, .kind = &qp_kind),

	CREATE(CREATE_DCT, create_dct, create_dct, dct_kind, LOG_OBJECTS),
	COMMAND(QUERY_DCT, query_dct, query_dct, .kind = &dct_kind),
	COMMAND(DRAIN_DCT, drain_dct, drain_dct, .kind = &dct_kind),
	DESTROY(DESTROY_DCT, destroy_dct, destroy_dct, dct_kind),

	CREATE(CREATE_XRC_SRQ, create_xrc_srq, create_xrc_srq, xrc_srq_kind, LOG_OBJECTS),
	COMMAND(ARM_XRC_SRQ, arm_xrc_srq, arm_xrc_srq, .kind = &xrc_srq_kind),
	COMMAND(QUERY_XRC_SRQ, query_xrc_srq, query_xrc_srq, .kind = &xrc_srq_kind),
	DESTROY(DESTROY_XRC_SRQ, destroy_xrc_srq, command_destroy, xrc_srq_kind),

	CREATE(ATTACH_TO_MCG, attach_to_mcg, attach, attachment_kind, LOG_OBJECTS),
	DESTROY(DETACH_FROM_MCG, detach_from_mcg, detach, attachment_kind),
	{},
};
