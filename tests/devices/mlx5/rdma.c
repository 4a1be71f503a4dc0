// SPDX-License-Identifier: GPL-2.0-only
/* QPs and DC targets as the shared transport sees them, and the page faults of their accesses. */
#include "hca.h"

enum {
	CONTROL_VALUE = 12,
	GSI_QPN = 1,
	DEFAULT_PKEY = 0xffff,
	/* The driver may have to ask for a page again, but not for ever. */
	MAX_FAULTS = 64,
};

/* The address vector in a work request. */
enum {
	AV_QKEY = 0,
	AV_PEER = 8,
	AV_LEVEL = 12,
	AV_LID = 14,
	AV_CLASS = 26,
	AV_HOPS = 27,
	AV_GRH = 28,
	AV_GID = 32,
	AV_SIZE = 48,
};

static unsigned int rights_of(bool read, bool write, bool atomic)
{
	return read * RDMA_REMOTE_READ | write * RDMA_REMOTE_WRITE | atomic * RDMA_ATOMIC;
}

static struct rdma_qp describe(struct qp *qp)
{
	const u8 *context = qp->context;
	unsigned int type = GET(qpc, context, st);

	return (struct rdma_qp){
		.owner = qp,
		.service = type == MLX5_QPC_ST_UC ? RDMA_UC :
			   type == MLX5_QPC_ST_UD || type == MLX5_QPC_ST_QP0 ||
					   type == MLX5_QPC_ST_QP1 ?
						    RDMA_UD :
						    RDMA_RC,
		.number = type == MLX5_QPC_ST_QP1 ? GSI_QPN : qp->object.id,
		.pd = qp->send.pd,
		.qkey = GET(qpc, context, q_key),
		.rights = rights_of(GET(qpc, context, rre), GET(qpc, context, rwe),
				    GET(qpc, context, rae)),
		.rnr_retries = GET(qpc, context, rnr_retry),
	};
}

static struct qp *as_qp(const struct rdma_qp *qp)
{
	return ((struct model_object *)qp->owner)->kind == &qp_kind ? qp->owner : NULL;
}

static void read_path(struct hca *hca, const u8 *path, struct rdma_route *route)
{
	route->global = GET(ads, path, grh);
	memcpy(route->destination, AT(ads, path, rgid_rip), 16);
	port_route(hca, GET(ads, path, rlid), GET(ads, path, src_addr_index), route);
}

static void read_vector(struct hca *hca, const u8 *vector, struct rdma_request *request)
{
	struct rdma_route *route = &request->route;
	uint32_t grh = ldl_be_p(vector + AV_GRH);

	request->qkey = ldl_be_p(vector + AV_QKEY);
	request->peer = ldl_be_p(vector + AV_PEER) & 0xffffff;
	route->global = grh >> 30 & 1;
	route->flow_label = grh & 0xfffff;
	route->level = vector[AV_LEVEL] & 0xf;
	route->traffic_class = vector[AV_CLASS];
	route->hops = vector[AV_HOPS];
	memcpy(route->destination, vector + AV_GID, 16);
	port_route(hca, lduw_be_p(vector + AV_LID), grh >> 20 & 0xff, route);
}

enum rdma_status rdma_send(struct hca *hca, struct qp *qp, const u8 *wqe, size_t size)
{
	unsigned int type = GET(qpc, qp->context, st);
	struct rdma_qp from = describe(qp);
	struct rdma_request request = {};
	size_t skipped = MLX_SEGMENT;
	enum rdma_status status;

	if (qp->faulted)
		return RDMA_WAIT;
	if (from.service == RDMA_UD || type == MLX5_QPC_ST_DCI) {
		read_vector(hca, wqe + skipped, &request);
		skipped += AV_SIZE;
	} else {
		request.peer = GET(qpc, qp->context, remote_qpn);
		read_path(hca, AT(qpc, qp->context, primary_address_path), &request.route);
	}
	if (type == MLX5_QPC_ST_XRC) {
		request.srq = ldl_be_p(wqe + skipped);
		skipped += MLX_SEGMENT;
	}
	if (size < skipped || !mlx_decode(&(struct mlx_wqe){ wqe + skipped, size - skipped, wqe[3],
							     ldl_be_p(wqe + CONTROL_VALUE) },
					  &request)) {
		model_reject(&hca->model, "QP %u cannot run a request with the opcode 0x%x",
			     qp->send.number, wqe[3]);
		return RDMA_LOCAL_OPERATION;
	}
	status = rdma_run(&hca->rdma, &from, &request, &qp->progress);
	if (status != RDMA_WAIT)
		qp->faults = 0;
	return status;
}

static struct qp *find_qp(struct model *m, uint32_t number)
{
	g_autoptr(GPtrArray) qps = number == GSI_QPN ? model_list(m, &qp_kind) : NULL;

	for (guint i = 0; qps && i < qps->len; i++)
		if (GET(qpc, ((struct qp *)qps->pdata[i])->context, st) == MLX5_QPC_ST_QP1)
			return qps->pdata[i];
	return model_find(m, &qp_kind, number);
}

/* NULL for a QP that has its own receive queue, or none. */
static struct srq *srq_of(struct model *m, const struct rdma_qp *to,
			  const struct rdma_request *request)
{
	const struct dct *dct = to->owner;
	const struct qp *qp = as_qp(to);

	if (!qp)
		return model_find(m, &rmp_kind, GET(dctc, dct->context, srqn_xrqn));
	if (GET(qpc, qp->context, st) == MLX5_QPC_ST_XRC)
		return model_find(m, &xrc_srq_kind, request->srq);
	if (GET(qpc, qp->context, rq_type) == RQ_SHARED)
		return model_find(m, &rmp_kind, GET(qpc, qp->context, srqn_rmpn_xrqn));
	return NULL;
}

static bool find(struct model *m, const struct rdma_request *request, struct rdma_qp *to)
{
	struct dct *dct = model_find(m, &dct_kind, request->peer);
	struct qp *qp = find_qp(m, request->peer);
	unsigned int state = qp ? GET(qpc, qp->context, state) : MLX5_QPC_STATE_RST;
	const struct srq *srq;

	if (dct) {
		*to = (struct rdma_qp){ dct, RDMA_RC, dct->object.id, GET(dctc, dct->context, pd),
					.rights = rights_of(GET(dctc, dct->context, rre),
							    GET(dctc, dct->context, rwe),
							    GET(dctc, dct->context, rae)) };
		return GET(dctc, dct->context, state) == MLX5_DCTC_STATE_ACTIVE;
	}
	if (state != MLX5_QPC_STATE_RTR && state != MLX5_QPC_STATE_RTS)
		return false;
	*to = describe(qp);
	if (GET(qpc, qp->context, st) != MLX5_QPC_ST_XRC)
		return true;
	srq = srq_of(m, to, request);
	if (srq)
		to->pd = srq->queue.pd;
	return srq && GET(xrc_srqc, srq->context, xrcd) == GET(qpc, qp->context, xrcd);
}

static bool peek(struct model *m, struct rdma_qp *to, const struct rdma_request *request,
		 struct rdma_list *list)
{
	struct srq *srq = srq_of(m, to, request);
	struct qp *qp = as_qp(to);

	if (srq) {
		to->pd = srq->queue.pd;
		return mlx_srq_peek(m, &srq->queue, list);
	}
	return qp && qp_has_own_rq(qp->context) &&
	       receive_peek(container_of(m, struct hca, model), &qp->receive, list);
}

static uint16_t take_shared(struct hca *hca, struct srq *srq)
{
	enum {
		QUEUE_IS_SRQ = 1 << 24
	};
	struct field limit =
		srq->object.kind == &rmp_kind ? FIELD_OF(rmpc, wq.lwm) : FIELD_OF(xrc_srqc, lwm);
	uint16_t index = mlx_srq_take(&hca->model, &srq->queue);

	if (mlx_srq_posted(&hca->model, &srq->queue) < field_get(srq->context, limit)) {
		field_set(srq->context, limit, 0);
		event_post(hca, EVENT_SRQ_LIMIT, 0,
			   (uint32_t[EVENT_WORDS]){ [5] = QUEUE_IS_SRQ, srq->object.id });
	}
	return index;
}

static uint32_t describe_source(const struct hca *hca, const struct rdma_arrival *arrival)
{
	const struct rdma_route *route = &arrival->request->route;
	unsigned int header = !route->udp ? 0 : rdma_is_ipv4(route->destination) ? 2 : 1;

	return route->global << 28 | (hca->ib ? route->level : header) << 24 | arrival->source;
}

static void deliver(struct model *m, const struct rdma_qp *to, const struct rdma_arrival *arrival)
{
	const struct rdma_request *request = arrival->request;
	struct hca *hca = container_of(m, struct hca, model);
	struct srq *srq = srq_of(m, to, request);
	const struct dct *dct = to->owner;
	struct qp *qp = as_qp(to);
	uint32_t cqn = qp ? qp->receive.cqn : GET(dctc, dct->context, cqn);
	struct completion completion = {
		.opcode = arrival->status		? CQE_RECEIVE_ERROR :
			  request->opcode == RDMA_WRITE ? CQE_WRITTEN_IMMEDIATE :
			  request->immediate		? CQE_RECEIVED_IMMEDIATE :
			  request->invalidate		? CQE_RECEIVED_INVALIDATE :
							  CQE_RECEIVED,
		.syndrome = arrival->status,
		.queue = ((struct model_object *)to->owner)->id,
		.user_index = qp ? qp->receive.user_index : GET(dctc, dct->context, user_index),
		.bytes = arrival->bytes,
		.value = to->number == GSI_QPN ? DEFAULT_PKEY : request->value,
		.counter = srq ? take_shared(hca, srq) : qp->receive.consumed++,
	};

	if (to->service == RDMA_UD) {
		completion.source = describe_source(hca, arrival);
		completion.lid = hca->ib ? PORT_LID : 0;
	}
	if (srq && srq->object.kind == &xrc_srq_kind) {
		cqn = GET(xrc_srqc, srq->context, cqn);
		completion.user_index = GET(xrc_srqc, srq->context, user_index);
	}
	cq_post(hca, cqn, &completion);
}

static void fail(struct model *m, const struct rdma_qp *to)
{
	if (as_qp(to))
		qp_fail(container_of(m, struct hca, model), to->owner);
}

static bool region(struct model *m, const struct rdma_qp *qp, uint32_t key,
		   struct rdma_region *region)
{
	return mkey_describe(container_of(m, struct hca, model), key, region);
}

static bool invalidate(struct model *m, const struct rdma_qp *qp, uint32_t key)
{
	return mkey_invalidate(container_of(m, struct hca, model), qp->pd, key);
}

/* The token is the number of the QP that waits. A local access is named by its work request. */
static bool ask_for_pages(struct hca *hca, const struct rdma_access *access, uint32_t token)
{
	enum {
		OF_REQUEST,
		OF_RDMA
	};
	enum {
		REQUESTER = 1,
		WRITING = 2,
		REMOTE = 4
	};
	bool requester = access->qp == access->requester;
	uint32_t type = (rdma_writes(access->right) ? WRITING : 0) | (requester ? REQUESTER : 0);
	const struct qp *qp = as_qp(access->qp);

	if (access->right > RDMA_LOCAL_WRITE)
		event_post(hca, EVENT_PAGE_FAULT, OF_RDMA,
			   (uint32_t[EVENT_WORDS]){ 0, access->key, 0, access->size,
						    access->address >> 32, access->address,
						    (type | REMOTE) << 24 | token });
	else if (qp && (requester || qp_has_own_rq(qp->context)))
		event_post(hca, EVENT_PAGE_FAULT, OF_REQUEST,
			   (uint32_t[EVENT_WORDS]){ [1] = requester ? qp->send.consumed :
								      qp->receive.consumed,
						    [3] = token,
						    [6] = type << 24 | qp->object.id });
	else
		return false;
	return true;
}

static enum rdma_status move(struct model *m, const struct rdma_access *access)
{
	struct hca *hca = container_of(m, struct hca, model);
	struct qp *requester = access->requester->owner;
	const char *error = mkey_move(hca, access->key, access->address, access->data, access->size,
				      rdma_writes(access->right));

	if (!error)
		return RDMA_OK;
	if (error == mkey_page_absent && requester->faults++ < MAX_FAULTS &&
	    event_wanted(hca, EVENT_PAGE_FAULT) &&
	    ask_for_pages(hca, access, requester->object.id)) {
		requester->faulted = true;
		return RDMA_WAIT;
	}
	model_note(m, "access with key 0x%x refused: %s", access->key, error);
	return RDMA_LOCAL_PROTECTION;
}

static bool resume(struct model *m)
{
	return qp_resume_all(container_of(m, struct hca, model));
}

const struct rdma_ops hca_rdma_ops = {
	find, region, move, invalidate, peek, deliver, fail, resume
};

#define FAULT(call, member) \
	GET(page_fault_resume_in, (call)->in, page_fault_info.trans_page_fault_info.member)

static void resume_fault(struct call *call)
{
	/* The QP may have gone meanwhile. */
	struct qp *qp = model_find(call->model, &qp_kind, FAULT(call, fault_token));

	model_note(call->model, "page fault of type %u resumed, error %u",
		   FAULT(call, page_fault_type), FAULT(call, error));
	if (!qp)
		return;
	qp->faulted = false;
	if (FAULT(call, error))
		qp->faults = MAX_FAULTS;
}

const struct command rdma_commands[] = {
	COMMAND(PAGE_FAULT_RESUME, page_fault_resume, resume_fault, .flags = MODEL_BACKGROUND),
	{},
};
