// SPDX-License-Identifier: GPL-2.0-only
/* The objects of the Ethernet path, and shared receive queues (RMPs), which are built alike. */
#include "hca.h"

/* SQs, RQs and RMPs number their states alike. */
enum {
	STATE_RESET = MLX5_SQC_STATE_RST,
	STATE_READY = MLX5_SQC_STATE_RDY,
	STATE_ERROR = MLX5_SQC_STATE_ERR,
};

static void release_sq(struct model *m G_GNUC_UNUSED, void *object)
{
	g_free(((struct sq *)object)->queue.ring.pages.address);
}

static void release_rq(struct model *m G_GNUC_UNUSED, void *object)
{
	g_free(((struct rq *)object)->queue.ring.pages.address);
}

static void release_rqt(struct model *m G_GNUC_UNUSED, void *object)
{
	g_clear_pointer(&((struct rqt *)object)->held, g_ptr_array_unref);
}

const struct model_kind sq_kind = {
	.name = "sq", .size = sizeof(struct sq), .first_id = FIRST_SQ, .release = release_sq
};
const struct model_kind rq_kind = {
	.name = "rq", .size = sizeof(struct rq), .first_id = FIRST_RQ, .release = release_rq
};
const struct model_kind rqt_kind = {
	.name = "rqt", .size = sizeof(struct rqt), .first_id = 1, .release = release_rqt
};
const struct model_kind rmp_kind = {
	.name = "rmp", .size = sizeof(struct srq), .first_id = FIRST_RMP, .release = srq_release
};
const struct model_kind tir_kind = { .name = "tir", .size = sizeof(struct tir), .first_id = 1 };
static const struct model_kind tis_kind = { .name = "tis", .first_id = 1 };

/* Also clears the fields that depend on where the memory lies. */
static struct work_queue take_queue(struct call *call, u8 *wq)
{
	struct work_queue queue = { .ring = { .log_size = GET(wq, wq, log_wq_sz),
					      .log_stride = GET(wq, wq, log_wq_stride),
					      .record = GET64(wq, wq, dbr_addr) },
				    .pd = GET(wq, wq, pd) };

	/* A queue that never moves data, such as the one for dropping, needs no PD. */
	if (queue.pd)
		call_hold(call, &pd_kind, queue.pd);
	REQUIRE(call, queue.ring.log_size <= LOG_QUEUE_SIZE && queue.ring.record);
	REQUIRE(call, queue.ring.log_stride >= 4 && queue.ring.log_stride <= LOG_MAX_RECEIVE_WQE);
	queue.ring.pages = call_pages(call, AT(wq, wq, pas), GET(wq, wq, log_wq_pg_sz),
				      GET(wq, wq, page_offset), ring_bytes(&queue.ring));
	SET(wq, wq, dbr_addr, 0);
	SET(wq, wq, log_wq_pg_sz, 0);
	SET(wq, wq, page_offset, 0);
	return queue;
}

static bool change_state(struct call *call, u8 *state, unsigned int from, unsigned int to)
{
	if (*state != from || (from == STATE_RESET && to == STATE_ERROR) ||
	    (from == STATE_ERROR && to == STATE_READY))
		call_refuse(call, STATUS_BAD_RESOURCE_STATE,
			    "a queue in state %u cannot go from %u to %u", *state, from, to);
	else
		*state = to;
	return !call->status;
}

static void create_sq(struct call *call)
{
	u8 *context = AT(create_sq_in, call->in, ctx);
	struct work_queue queue = take_queue(call, AT(sqc, context, wq));
	struct sq *sq;

	call_detail(call, "context", context, SIZE(sqc));
	queue.cqn = GET(sqc, context, cqn);
	queue.user_index = GET(sqc, context, user_index);
	queue.ring.record += 4;
	call_hold(call, &cq_kind, queue.cqn);
	call_find(call, &uar_kind, GET(sqc, context, wq.uar_page));
	if (GET(sqc, context, tis_lst_sz))
		call_hold(call, &tis_kind, GET(sqc, context, tis_num_0));
	REQUIRE(call, GET(sqc, context, state) == STATE_RESET && queue.ring.log_stride == 6);
	sq = call_create(call);
	if (!sq) {
		g_free(queue.ring.pages.address);
		return;
	}
	sq->queue = queue;
	sq->queue.number = sq->object.id;
	sq->uar = GET(sqc, context, wq.uar_page);
	sq->may_umr = GET(sqc, context, reg_umr);
	sq->may_send = GET(sqc, context, tis_lst_sz);
}

static void modify_sq(struct call *call)
{
	struct sq *sq = call_find(call, &sq_kind, GET(modify_sq_in, call->in, sqn));

	command_accept(call);
	if (sq &&
	    change_state(call, &sq->state, GET(modify_sq_in, call->in, sq_state),
			 GET(modify_sq_in, call->in, ctx.state)) &&
	    sq->state == STATE_RESET)
		sq->queue.consumed = 0;
}

static void query_sq(struct call *call)
{
	struct sq *sq = call_object(call);

	if (sq)
		SET(query_sq_out, call->out, sq_context.state, sq->state);
}

static void create_rq(struct call *call)
{
	u8 *context = AT(create_rq_in, call->in, ctx);
	struct work_queue queue = take_queue(call, AT(rqc, context, wq));
	unsigned int type = GET(rqc, context, wq.wq_type);
	struct rq *rq;

	call_detail(call, "context", context, SIZE(rqc));
	queue.cqn = GET(rqc, context, cqn);
	queue.user_index = GET(rqc, context, user_index);
	call_hold(call, &cq_kind, queue.cqn);
	if (GET(rqc, context, counter_set_id))
		call_find(call, &counter_kind, GET(rqc, context, counter_set_id));
	REQUIRE(call, GET(rqc, context, state) == STATE_RESET);
	REQUIRE(call,
		type == MLX5_WQ_TYPE_CYCLIC || type == MLX5_WQ_TYPE_LINKED_LIST ||
			(type == MLX5_WQ_TYPE_LINKED_LIST_STRIDING_RQ && call->hca->chip >= 5));
	rq = call_create(call);
	if (!rq) {
		g_free(queue.ring.pages.address);
		return;
	}
	rq->queue = queue;
	rq->queue.number = rq->object.id;
	rq->striding = type == MLX5_WQ_TYPE_LINKED_LIST_STRIDING_RQ;
	rq->linked = type == MLX5_WQ_TYPE_LINKED_LIST;
	/* The field wraps around, to reach below 512 strides. */
	rq->log_strides = (GET(rqc, context, wq.log_wqe_num_of_strides) + 8) % 16 + 1;
	rq->log_stride_size = GET(rqc, context, wq.log_wqe_stride_size) + 6;
}

static void modify_rq(struct call *call)
{
	struct rq *rq = call_find(call, &rq_kind, GET(modify_rq_in, call->in, rqn));

	command_accept(call);
	if (!rq || !change_state(call, &rq->state, GET(modify_rq_in, call->in, rq_state),
				 GET(modify_rq_in, call->in, ctx.state)))
		return;
	if (rq->state == STATE_RESET)
		rq->queue.consumed = rq->head = rq->stride = 0;
	else if (rq->state == STATE_ERROR && rq->linked)
		receive_flush_linked(call->hca, rq);
	else if (rq->state == STATE_ERROR && !rq->striding)
		receive_flush(call->hca, &rq->queue);
}

static void query_rq(struct call *call)
{
	struct rq *rq = call_object(call);

	if (rq)
		SET(query_rq_out, call->out, rq_context.state, rq->state);
}

static void destroy_rq(struct call *call)
{
	struct rq *rq = call_object(call);

	/* The driver frees the ring whatever the answer is. */
	if (rq)
		rq->state = STATE_RESET;
	call_destroy(call, rq);
}

static void create_rmp(struct call *call)
{
	u8 *context = AT(create_rmp_in, call->in, ctx);
	struct work_queue queue = take_queue(call, AT(rmpc, context, wq));

	call_detail(call, "context", context, SIZE(rmpc));
	REQUIRE(call, GET(rmpc, context, state) == STATE_READY && GET(rmpc, context, wq.pd));
	srq_create(call, context, SIZE(rmpc), queue.ring, queue.pd);
}

static void modify_rmp(struct call *call)
{
	struct srq *rmp = call_find(call, &rmp_kind, GET(modify_rmp_in, call->in, rmpn));

	command_accept(call);
	if (rmp && GET(modify_rmp_in, call->in, bitmask.lwm))
		SET(rmpc, rmp->context, wq.lwm, GET(modify_rmp_in, call->in, ctx.wq.lwm));
}

static void query_rmp(struct call *call)
{
	struct srq *rmp = call_object(call);

	if (rmp)
		memcpy(AT(query_rmp_out, call->out, rmp_context), rmp->context, SIZE(rmpc));
}

static void check_rq_list(struct call *call, const u8 *context, uint32_t max_size)
{
	uint32_t size = GET(rqtc, context, rqt_actual_size);
	const u8 *list = AT(rqtc, context, rq_num);
	uint32_t order = 0;

	REQUIRE(call, is_power_of_2(size) && size <= max_size && max_size <= 1 << LOG_RQT_SIZE);
	if (call->status || !call_has(call, list, size * 4))
		return;
	for (uint32_t i = 0; i < size; i++) {
		call_hold(call, &rq_kind, ldl_be_p(list + i * 4));
		order = order * 31 + ldl_be_p(list + i * 4);
	}
	model_detail(call->model, "size=%u queues=%u order=%x", size, call->held->len, order);
}

static void load_rq_list(struct call *call, struct rqt *rqt, const u8 *context)
{
	rqt->size = GET(rqtc, context, rqt_actual_size);
	for (uint32_t i = 0; i < rqt->size; i++)
		rqt->rqn[i] = ldl_be_p(AT(rqtc, context, rq_num) + i * 4);
	model_wire_kick(&call->hca->wire);
}

static void create_rqt(struct call *call)
{
	const u8 *context = AT(create_rqt_in, call->in, rqt_context);
	struct rqt *rqt;

	check_rq_list(call, context, GET(rqtc, context, rqt_max_size));
	rqt = call_create(call);
	if (!rqt)
		return;
	rqt->max_size = GET(rqtc, context, rqt_max_size);
	rqt->held = g_ptr_array_ref(call->held);
	load_rq_list(call, rqt, context);
}

static void modify_rqt(struct call *call)
{
	const u8 *context = AT(modify_rqt_in, call->in, ctx);
	struct rqt *rqt = call_object(call);

	REQUIRE(call, GET(modify_rqt_in, call->in, bitmask.rqn_list));
	if (rqt)
		check_rq_list(call, context, rqt->max_size);
	if (call->status)
		return;
	call_rehold(call, rqt, &rqt->held);
	load_rq_list(call, rqt, context);
}

/* The driver draws the hash key at random. */
static void detail_tir(struct call *call, const u8 *context)
{
	u8 copy[SIZE(tirc)];

	memcpy(copy, context, sizeof(copy));
	memset(AT(tirc, copy, rx_hash_toeplitz_key), 0, 40);
	call_detail(call, "context", copy, sizeof(copy));
}

static void create_tir(struct call *call)
{
	const u8 *context = AT(create_tir_in, call->in, ctx);
	struct tir *tir;

	detail_tir(call, context);
	call_hold(call, &domain_kind, GET(tirc, context, transport_domain));
	if (GET(tirc, context, disp_type) == MLX5_TIRC_DISP_TYPE_DIRECT)
		call_hold(call, &rq_kind, GET(tirc, context, inline_rqn));
	else
		call_hold(call, &rqt_kind, GET(tirc, context, indirect_table));
	tir = call_create(call);
	if (tir)
		memcpy(tir->context, context, SIZE(tirc));
}

static void modify_tir(struct call *call)
{
	const u8 *context = AT(modify_tir_in, call->in, ctx);
	struct tir *tir = call_object(call);

	call_detail(call, "mask", AT(modify_tir_in, call->in, bitmask), 8);
	detail_tir(call, context);
	if (!tir || !GET(modify_tir_in, call->in, bitmask.hash))
		return;
	field_copy(tir->context, context, FIELD_OF(tirc, rx_hash_fn));
	field_copy(tir->context, context, FIELD_OF(tirc, rx_hash_toeplitz_key));
	field_copy(tir->context, context, FIELD_OF(tirc, rx_hash_field_selector_outer));
}

static void create_tis(struct call *call)
{
	const u8 *context = AT(create_tis_in, call->in, ctx);

	call_detail(call, "context", context, SIZE(tisc));
	call_hold(call, &domain_kind, GET(tisc, context, transport_domain));
	if (GET(tisc, context, underlay_qpn))
		call_hold(call, &qp_kind, GET(tisc, context, underlay_qpn));
	call_create(call);
}

static void modify_tis(struct call *call)
{
	call_object(call);
	command_accept(call);
}

const struct command queue_commands[] = {
	CREATE(CREATE_SQ, create_sq, create_sq, sq_kind, LOG_OBJECTS),
	COMMAND(MODIFY_SQ, modify_sq, modify_sq),
	COMMAND(QUERY_SQ, query_sq, query_sq, .kind = &sq_kind),
	DESTROY(DESTROY_SQ, destroy_sq, command_destroy, sq_kind),
	CREATE(CREATE_RQ, create_rq, create_rq, rq_kind, LOG_OBJECTS),
	COMMAND(MODIFY_RQ, modify_rq, modify_rq),
	COMMAND(QUERY_RQ, query_rq, query_rq, .kind = &rq_kind),
	DESTROY(DESTROY_RQ, destroy_rq, destroy_rq, rq_kind),
	CREATE(CREATE_RMP, create_rmp, create_rmp, rmp_kind, LOG_OBJECTS),
	COMMAND(MODIFY_RMP, modify_rmp, modify_rmp),
	COMMAND(QUERY_RMP, query_rmp, query_rmp, .kind = &rmp_kind),
	DESTROY(DESTROY_RMP, destroy_rmp, command_destroy, rmp_kind),
	CREATE(CREATE_RQT, create_rqt, create_rqt, rqt_kind, LOG_OBJECTS),
	COMMAND(MODIFY_RQT, modify_rqt, modify_rqt, .kind = &rqt_kind),
	DESTROY(DESTROY_RQT, destroy_rqt, command_destroy, rqt_kind),
	CREATE(CREATE_TIR, create_tir, create_tir, tir_kind, LOG_OBJECTS),
	COMMAND(MODIFY_TIR, modify_tir, modify_tir, .kind = &tir_kind),
	DESTROY(DESTROY_TIR, destroy_tir, command_destroy, tir_kind),
	CREATE(CREATE_TIS, create_tis, create_tis, tis_kind, LOG_OBJECTS),
	COMMAND(MODIFY_TIS, modify_tis, modify_tis, .kind = &tis_kind),
	DESTROY(DESTROY_TIS, destroy_tis, command_destroy, tis_kind),
	{},
};
