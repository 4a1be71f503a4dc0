// SPDX-License-Identifier: GPL-2.0-only
/* Queue pairs with their state machine, and shared receive queues. */
#include "mlx4.h"

enum {
	RST2INIT = 0x19,
	INIT2RTR = 0x1a,
	RTR2RTS = 0x1b,
	RTS2RTS = 0x1c,
	INIT2INIT = 0x2d,
};

/* Before it in the mailbox is the mask of optional fields. */
#define CONTEXT_OFFSET 8
#define UPDATE_CONTEXT_OFFSET 0x20
#define QP_RSS BIT(13)
#define QP_HAS_SRQ BIT(24)
#define LINK_ETHERNET 1

/* What a transition takes from its context. RST2INIT takes all of it. */
static const struct field {
	unsigned int offset, size;
	/* For a field within one byte. */
	uint8_t bits;
	/* The transition that always sets it, and the option with which any other does. */
	uint16_t opcode;
	uint32_t option;
} fields[] = {
	{ QPC_FLAGS + 2, 1, 0x18, 0, BIT(10) }, /* migration state */
	{ QPC_MTU, 1, 0, INIT2RTR },
	{ QPC_ROCE_MODE, 1, 0xc0, INIT2RTR },
	{ QPC_REMOTE_QPN, 4, 0, INIT2RTR },
	{ QPC_PATH, QPC_PKEY_INDEX - QPC_PATH, 0, INIT2RTR, BIT(7) },
	{ QPC_PKEY_INDEX, 1, 0, 0, BIT(4) },
	{ QPC_COUNTER, QPC_ALT_PATH - QPC_COUNTER, 0, INIT2RTR, BIT(7) },
	{ QPC_ACK_TIMEOUT, 1, 0xf8, RTR2RTS, BIT(14) },
	{ QPC_ALT_PATH, QPC_PARAMS1 - QPC_ALT_PATH, 0, 0, BIT(0) },
	{ QPC_PARAMS1 + 1, 1, 0xe0, RTR2RTS, BIT(8) }, /* reads as a requester */
	{ QPC_PARAMS1 + 1, 1, 0x07, RTR2RTS, BIT(12) }, /* retries */
	{ QPC_PARAMS1 + 2, 1, 0xe0, RTR2RTS, BIT(13) }, /* RNR retries */
	{ QPC_SEND_PSN, 4, 0, RTR2RTS },
	{ QPC_PARAMS2 + 1, 1, 0xe0, INIT2RTR, BIT(9) }, /* reads as a responder */
	{ QPC_PARAMS2 + 2, 1, 0x80, 0, BIT(1) }, /* remote read */
	{ QPC_PARAMS2 + 2, 1, 0x40, 0, BIT(3) }, /* remote write */
	{ QPC_PARAMS2 + 2, 1, 0x20, 0, BIT(2) }, /* remote atomic */
	{ QPC_RECV_PSN, 1, 0x1f, INIT2RTR, BIT(6) }, /* RNR timer */
	{ QPC_RECV_PSN + 1, 3, 0, INIT2RTR },
	{ QPC_QKEY, 4, 0, 0, BIT(5) },
};

static void release_qp(struct model *m, void *object)
{
	g_free(((struct qp *)object)->pages.address);
}

static void release_srq(struct model *m, void *object)
{
	g_free(((struct srq *)object)->queue.pages.address);
}

const struct model_kind qp_kind = { "QP", sizeof(struct qp), .release = release_qp };
const struct model_kind srq_kind = { "SRQ", sizeof(struct srq), .release = release_srq };

enum service qp_service(const struct qp *qp)
{
	return qp->context[QPC_FLAGS + 1];
}

static bool is_ethernet(const struct qp *qp)
{
	return (qp->context[QPC_ACK_TIMEOUT] & 7) == LINK_ETHERNET;
}

bool qp_is_rss(const struct qp *qp)
{
	return ldl_be_p(qp->context + QPC_FLAGS) & QP_RSS;
}

bool qp_is_raw_ethernet(const struct qp *qp)
{
	return qp_service(qp) == RAW && is_ethernet(qp);
}

bool qp_has_srq(const struct qp *qp)
{
	return ldl_be_p(qp->context + QPC_SRQ) & QP_HAS_SRQ;
}

/* The top bits ask for an event or mark an XRC target. */
static uint32_t qpn_of(const struct command *c)
{
	return extract32(c->in_modifier, 0, 23);
}

static bool hold(struct mlx4 *d, void *user, const struct model_kind *kind, uint32_t id)
{
	void *used = model_get(&d->model, kind, id);

	if (used)
		model_use(user, used);
	return used;
}

static struct work_queue queue_of(uint8_t shape)
{
	return (struct work_queue){ .entries = BIT(shape >> 3 & 0xf), .stride = 16 << (shape & 7) };
}

/* The queue with the wider entries comes first in the buffer. */
static bool attach_queues(struct mlx4 *d, struct qp *qp)
{
	const uint8_t *context = qp->context;
	uint64_t doorbell = ldq_be_p(context + QPC_DOORBELL);
	unsigned int sq_size, rq_size;

	qp->sq = queue_of(context[QPC_SQ_SHAPE]);
	/* The smallest receive queue has the shape 0, and only its doorbell record shows it. */
	if ((context[QPC_RQ_SHAPE] || (doorbell && qp_service(qp) != RAW)) &&
	    qp_service(qp) != XRC && !qp_has_srq(qp))
		qp->rq = queue_of(context[QPC_RQ_SHAPE]);
	detail(d, "sq=%ux%u rq=%ux%u", qp->sq.entries, qp->sq.stride, qp->rq.entries,
	       qp->rq.stride);
	if (MAX(qp->sq.entries, qp->rq.entries) > BIT(LOG_MAX_QUEUE) ||
	    (qp->rq.entries && (!doorbell || doorbell % 4)))
		return reject(d, false, "bad queue size or doorbell record");

	sq_size = qp->sq.entries * qp->sq.stride;
	rq_size = qp->rq.entries * qp->rq.stride;
	if (qp->rq.stride > qp->sq.stride)
		qp->sq.offset = rq_size;
	else
		qp->rq.offset = sq_size;
	qp->pages.shift = PAGE_SHIFT_4K + context[QPC_LOG_PAGE_SIZE];
	return hold_pages(d, qp, get40(context + QPC_LOG_PAGE_SIZE), sq_size + rq_size, &qp->pages);
}

static bool set_up(struct mlx4 *d, struct qp *qp)
{
	const uint8_t *context = qp->context;
	uint32_t srq = ldl_be_p(context + QPC_SRQ), uar = get24(context + QPC_UAR);
	enum service service = qp_service(qp);

	detail(d, "service=%u rss=%d srq=%d", service, qp_is_rss(qp), !!(srq & QP_HAS_SRQ));
	if (service != RC && service != UC && service != UD && service != XRC && service != RAW)
		return reject(d, false, "no such service");
	if (uar < RESERVED_UARS || uar >= UARS)
		return reject(d, false, "no UAR %u", uar);
	return hold(d, qp, &cq_kind, get24(context + QPC_SEND_CQ)) &&
	       hold(d, qp, &cq_kind, get24(context + QPC_RECV_CQ)) &&
	       (!(srq & QP_HAS_SRQ) || hold(d, qp, &srq_kind, get24(context + QPC_SRQ))) &&
	       (qp_is_rss(qp) || attach_queues(d, qp));
}

static enum status rst2init(struct mlx4 *d, struct command *c)
{
	struct qp *qp = create_in(d, &qp_kind, TABLE_QP, qpn_of(c));

	if (!qp)
		return BAD_QP_STATE;
	memcpy(qp->context, c->in + CONTEXT_OFFSET, QPC_SIZE);
	qp->state = QP_INIT;
	if (!set_up(d, qp)) {
		model_destroy(&d->model, qp);
		return BAD_PARAM;
	}
	if (qp_is_raw_ethernet(qp) && qp->rq.entries)
		cq_mark_adaptive(d, get24(qp->context + QPC_RECV_CQ));
	return OK;
}

static void take_fields(struct qp *qp, const struct command *c)
{
	const uint8_t *context = c->in + CONTEXT_OFFSET;

	for (const struct field *f = fields; f < fields + ARRAY_SIZE(fields); f++) {
		uint8_t bits = f->bits ?: 0xff;

		if (f->opcode != c->opcode && !(f->option & ldl_be_p(c->in)))
			continue;
		for (unsigned int i = f->offset; i < f->offset + f->size; i++)
			if (!qp_is_rss(qp) || i < QPC_RSS || i >= QPC_PARAMS1)
				qp->context[i] = (qp->context[i] & ~bits) | (context[i] & bits);
	}
}

static bool check_path(struct mlx4 *d, const struct qp *qp)
{
	const uint8_t *context = qp->context;
	unsigned int gid = context[QPC_GID_INDEX], mac = context[QPC_MAC_INDEX] % MACS;
	enum service service = qp_service(qp);

	detail(d, "schedule=%#x", context[QPC_SCHEDULE]);
	if ((context[QPC_SCHEDULE] & 0x40) || context[QPC_PKEY_INDEX] >= BIT(LOG_PKEYS) ||
	    (context[QPC_COUNTER] >= COUNTERS && context[QPC_COUNTER] != NO_COUNTER))
		return reject(d, false, "no such port, P_Key or counter");
	if (service == UD || service == RAW)
		return true;

	detail(d, "mtu=%u rate=%u roce=%u", context[QPC_MTU] >> 5, context[QPC_STATIC_RATE],
	       context[QPC_ROCE_MODE] >> 6);
	if (is_ethernet(qp) == d->ib)
		return reject(d, false, "the path is for the other link type");
	if (!d->ib && (gid >= BIT(LOG_GIDS) || !d->s.gids[gid].valid || !d->s.mac_valid[mac]))
		return reject(d, false, "the port has no GID %u or no MAC %u", gid, mac);
	return true;
}

static enum status transition(struct mlx4 *d, struct command *c)
{
	static const struct {
		enum qp_state from, to;
	} steps[] = {
		[INIT2INIT] = { QP_INIT, QP_INIT },
		[INIT2RTR] = { QP_INIT, QP_RTR },
		[RTR2RTS] = { QP_RTR, QP_RTS },
		[RTS2RTS] = { QP_RTS, QP_RTS },
	};
	struct qp *qp = model_get(&d->model, &qp_kind, qpn_of(c));

	detail(d, "options=%#x", ldl_be_p(c->in));
	if (!qp)
		return BAD_QP_STATE;
	if (qp->state != steps[c->opcode].from)
		return reject(d, BAD_QP_STATE, "the QP is in state %u", qp->state);
	take_fields(qp, c);
	if (c->opcode == INIT2RTR && !check_path(d, qp))
		return BAD_PARAM;
	qp->state = steps[c->opcode].to;
	return OK;
}

static enum status to_error(struct mlx4 *d, struct command *c)
{
	struct qp *qp = model_get(&d->model, &qp_kind, qpn_of(c));

	if (!qp)
		return BAD_QP_STATE;
	qp_fail(d, qp);
	queues_flush(d, qp);
	return OK;
}

static enum status to_reset(struct mlx4 *d, struct command *c)
{
	struct qp *qp = model_find(&d->model, &qp_kind, qpn_of(c));

	if (!qp)
		return hold_context(d, NULL, TABLE_QP, qpn_of(c)) ? OK : BAD_RESOURCE;
	/* If a test fails this command the object stays, and must take no more frames. */
	qp->state = QP_RESET;
	model_wire_kick(&d->wire);
	return destroy(d, &qp_kind, qpn_of(c));
}

static enum status query_qp(struct mlx4 *d, struct command *c)
{
	struct qp *qp = model_get(&d->model, &qp_kind, qpn_of(c));
	uint8_t *context = c->out + CONTEXT_OFFSET;

	if (!qp)
		return BAD_QP_STATE;
	memcpy(context, qp->context, QPC_SIZE);
	context[QPC_FLAGS] = deposit32(context[QPC_FLAGS], 4, 4, qp->state);
	return OK;
}

/* A VF's proxy for QP1 follows the netdev's address. */
static enum status update_qp(struct mlx4 *d, struct command *c)
{
	struct qp *qp = model_get(&d->model, &qp_kind, qpn_of(c));
	uint8_t mac = c->in[UPDATE_CONTEXT_OFFSET + QPC_MAC_INDEX];

	if (!qp)
		return BAD_QP_STATE;
	if (ldq_be_p(c->in) || ldq_be_p(c->in + 8) != BIT_ULL(34) || !d->s.mac_valid[mac % MACS])
		return reject(d, BAD_PARAM, "only a valid MAC index can be updated");
	qp->context[QPC_MAC_INDEX] = mac;
	return OK;
}

static enum status conf_special_qp(struct mlx4 *d, struct command *c)
{
	detail(d, "base=%#x", c->in_modifier);
	d->s.special_qps = c->in_modifier;
	return c->in_modifier % 8 ? reject(d, BAD_PARAM, "the base is not aligned") : OK;
}

static enum status sw2hw_srq(struct mlx4 *d, struct command *c)
{
	struct model_pages pages = { .shift = PAGE_SHIFT_4K + c->in[SRQC_LOG_PAGE_SIZE] };
	unsigned int log_size = c->in[SRQC_LOG_SIZE] & 0xf,
		     stride = 16 << (c->in[SRQC_LOG_STRIDE] & 7);
	uint32_t xrc_cq = get24(c->in + SRQC_CQ);
	struct srq *srq;
	bool ok;

	detail(d, "entries=%lux%u xrc=%d", BIT(log_size), stride, !!xrc_cq);
	if (log_size > LOG_MAX_QUEUE || !ldq_be_p(c->in + SRQC_DOORBELL))
		return reject(d, BAD_PARAM, "bad size or doorbell record");
	srq = create_in(d, &srq_kind, TABLE_SRQ, c->in_modifier);
	if (!srq)
		return BAD_RESOURCE;
	memcpy(srq->context, c->in, SRQC_SIZE);
	ok = hold_pages(d, srq, get40(c->in + SRQC_LOG_PAGE_SIZE), stride << log_size, &pages) &&
	     (!xrc_cq || hold(d, srq, &cq_kind, xrc_cq));
	srq->queue =
		(struct mlx_srq){ pages, BIT(log_size), stride, ldq_be_p(c->in + SRQC_DOORBELL),
				  ldl_be_p(c->in + SRQC_PD) & PD_MASK };
	if (!ok)
		model_destroy(&d->model, srq);
	return ok ? OK : BAD_PARAM;
}

static enum status hw2sw_srq(struct mlx4 *d, struct command *c)
{
	return destroy(d, &srq_kind, c->in_modifier);
}

static enum status arm_srq(struct mlx4 *d, struct command *c)
{
	struct srq *srq = model_get(&d->model, &srq_kind, c->in_modifier);

	detail(d, "limit=%" PRIu64, c->in_param);
	if (!srq)
		return BAD_RESOURCE;
	if (c->in_param >> (srq->context[SRQC_LOG_SIZE] & 0xf))
		return reject(d, BAD_PARAM, "the limit is beyond the SRQ");
	stw_be_p(srq->context + SRQC_LIMIT, c->in_param);
	return OK;
}

static enum status query_srq(struct mlx4 *d, struct command *c)
{
	struct srq *srq = model_get(&d->model, &srq_kind, c->in_modifier);

	if (!srq)
		return BAD_RESOURCE;
	memcpy(c->out, srq->context, SRQC_SIZE);
	return OK;
}

const struct operation qp_operations[] = {
	{ RST2INIT, "RST2INIT_QP", rst2init, INBOX },
	{ INIT2INIT, "INIT2INIT_QP", transition, INBOX },
	{ INIT2RTR, "INIT2RTR_QP", transition, INBOX },
	{ RTR2RTS, "RTR2RTS_QP", transition, INBOX },
	{ RTS2RTS, "RTS2RTS_QP", transition, INBOX },
	{ 0x01e, "2ERR_QP", to_error },
	{ 0x021, "2RST_QP", to_reset, CLOSING },
	{ 0x022, "QUERY_QP", query_qp, OUTBOX },
	{ 0x061, "UPDATE_QP", update_qp, INBOX },
	{ 0x023, "CONF_SPECIAL_QP", conf_special_qp, PF_ONLY },
	{ 0x035, "SW2HW_SRQ", sw2hw_srq, INBOX },
	{ 0x036, "HW2SW_SRQ", hw2sw_srq, CLOSING },
	{ 0x040, "ARM_SRQ", arm_srq },
	{ 0x037, "QUERY_SRQ", query_srq, OUTBOX },
	{},
};
