// SPDX-License-Identifier: GPL-2.0-only
/* QPs as the shared transport sees them. */
#include "mlx4.h"

enum {
	OPCODE_NOP = 0x00,
	OPCODE_BIND = 0x18,
	OPCODE_REGISTER = 0x19,
	OPCODE_INVALIDATE = 0x1b,
};

enum {
	RECEIVED_WRITE,
	RECEIVED,
	RECEIVED_IMMEDIATE,
	RECEIVED_INVALIDATE,
};

/* From QPC_PATH, or from the start of a datagram's address vector. */
enum {
	PATH_GLOBAL = 5,
	PATH_LID = 6,
	PATH_GID_INDEX = 9,
	PATH_HOPS = 11,
	PATH_FLOW = 12,
	PATH_GID = 16,
	DATAGRAM_PEER = 32,
	DATAGRAM_QKEY = 36,
	DATAGRAM_SIZE = 48,
};

#define GSI_QPN 1
/* After the two QP0s. */
#define GSI_OFFSET 2
#define XRC_QPN BIT(23)
#define RESERVED_KEY_ALLOWED BIT(4)

#define MLX4(m) container_of(m, struct mlx4, model)

static struct rdma_qp describe(struct qp *qp)
{
	uint8_t rights = qp->context[QPC_PARAMS2 + 2];
	enum service service = qp_service(qp);

	return (struct rdma_qp){
		.owner = qp,
		.service = service == UC		   ? RDMA_UC :
			   service == UD || service == RAW ? RDMA_UD :
							     RDMA_RC,
		.number = service == RAW ? GSI_QPN : qp->object.id,
		.pd = get24(qp->context + QPC_PD) & PD_MASK,
		.qkey = ldl_be_p(qp->context + QPC_QKEY),
		.rights = (rights & 0x80 ? RDMA_REMOTE_READ : 0) |
			  (rights & 0x40 ? RDMA_REMOTE_WRITE : 0) |
			  (rights & 0x20 ? RDMA_ATOMIC : 0),
		.rnr_retries = qp->context[QPC_PARAMS1 + 2] >> 5,
	};
}

static bool is_local(const struct mlx4 *d, uint16_t lid, const uint8_t *gid)
{
	for (size_t i = 0; !d->ib && i < ARRAY_SIZE(d->s.gids); i++)
		if (d->s.gids[i].valid && !memcmp(d->s.gids[i].gid, gid, 16))
			return true;
	return d->ib && lid == PORT_LID;
}

static void read_path(const struct mlx4 *d, const uint8_t *path, struct rdma_route *route)
{
	const struct gid *source = &d->s.gids[path[PATH_GID_INDEX] % ARRAY_SIZE(d->s.gids)];
	uint32_t flow = ldl_be_p(path + PATH_FLOW);

	*route = (struct rdma_route){
		.local = is_local(d, lduw_be_p(path + PATH_LID), path + PATH_GID),
		.global = !d->ib || path[PATH_GLOBAL] >> 7,
		.udp = source->udp,
		.hops = path[PATH_HOPS],
		.level = flow >> 28,
		.traffic_class = flow >> 20,
		.flow_label = flow & 0xfffff,
	};
	memcpy(route->destination, path + PATH_GID, 16);
	memcpy(route->source, source->gid, 16);
	if (d->ib) {
		stw_be_p(route->source, 0xfe80);
		stq_be_p(route->source + 8, PORT_GUID);
	}
}

/* Returns what follows the header, whose kind is in its first four bits. */
static const uint8_t *read_network_header(const uint8_t *at, struct rdma_route *route)
{
	bool ipv4 = at[0] >> 4 == 4;

	route->global = true;
	route->udp = at[ipv4 ? 9 : 6] == IPPROTO_UDP;
	route->hops = at[ipv4 ? 8 : 7];
	if (ipv4) {
		route->traffic_class = at[1];
		stl_be_p(route->source + 8, 0xffff);
		stl_be_p(route->destination + 8, 0xffff);
		memcpy(route->source + 12, at + 12, 4);
		memcpy(route->destination + 12, at + 16, 4);
	} else {
		route->traffic_class = ldl_be_p(at) >> 20;
		route->flow_label = ldl_be_p(at) & 0xfffff;
		memcpy(route->source, at + 8, 16);
		memcpy(route->destination, at + 24, 16);
	}
	return at + (ipv4 ? 20 : 40) + (route->udp ? 8 : 0);
}

/* For a management QP the driver writes all headers itself, inline, and room for a checksum last. */
static void read_headers(const struct mlx4 *d, struct rdma_request *request)
{
	struct rdma_list *list = &request->list;
	uint8_t headers[MAX_WQE_SIZE] = {};
	const uint8_t *at = headers;
	unsigned int first = 0;

	for (size_t size = 0; first < list->count && list->at[first].data; first++) {
		memcpy(headers + size, list->at[first].data, list->at[first].size);
		size += list->at[first].size;
	}
	list->count -= first;
	memmove(list->at, list->at + first, list->count * sizeof(*list->at));
	if (list->count && list->at[list->count - 1].data)
		list->count--;

	at += d->ib ? 8 : lduw_be_p(at + 12) == 0x8100 ? 18 : 14;
	if (!d->ib || (headers[1] & 3) == 3)
		at = read_network_header(at, &request->route);
	request->route.local = is_local(d, lduw_be_p(headers + 2), request->route.destination);
	request->peer = get24(at + 4);
	request->qkey = ldl_be_p(at + 12);
}

static enum rdma_status transfer(struct mlx4 *d, struct qp *qp, const uint8_t *wqe, size_t size)
{
	size_t skipped = MLX_SEGMENT + (qp_service(qp) == UD ? DATAGRAM_SIZE : 0);
	struct mlx_wqe rest = { wqe + skipped, size - skipped, wqe[WQE_OPCODE] & 0x1f,
				ldl_be_p(wqe + WQE_VALUE) };
	const uint8_t *datagram = wqe + MLX_SEGMENT;
	struct rdma_qp from = describe(qp);
	struct rdma_request request = {};

	if (size < skipped || !mlx_decode(&rest, &request))
		return reject(d, RDMA_LOCAL_OPERATION, "a request with opcode %#x", rest.opcode);
	if (qp_service(qp) == RAW) {
		read_headers(d, &request);
	} else if (qp_service(qp) == UD) {
		read_path(d, datagram, &request.route);
		request.peer = get24(datagram + DATAGRAM_PEER);
		request.qkey = ldl_be_p(datagram + DATAGRAM_QKEY);
	} else {
		read_path(d, qp->context + QPC_PATH, &request.route);
		request.peer = get24(qp->context + QPC_REMOTE_QPN);
		request.srq = ldl_be_p(wqe + WQE_FLAGS - 3) >> 8;
	}
	return rdma_run(&d->rdma, &from, &request, &qp->progress);
}

enum rdma_status rdma_send(struct mlx4 *d, struct qp *qp, const uint8_t *wqe, size_t size)
{
	const uint8_t *segment = wqe + MLX_SEGMENT;
	uint32_t pd = describe(qp).pd;

	switch (wqe[WQE_OPCODE] & 0x1f) {
	case OPCODE_NOP:
		return RDMA_OK;
	case OPCODE_BIND:
		return mr_bind(d, pd, segment) ? RDMA_OK : RDMA_BIND;
	case OPCODE_REGISTER:
		return mr_register(d, pd, segment) ? RDMA_OK : RDMA_BIND;
	case OPCODE_INVALIDATE:
		return mr_invalidate(d, pd, ldl_be_p(segment + 8)) ? RDMA_OK : RDMA_BIND;
	}
	return transfer(d, qp, wqe, size);
}

static struct srq *srq_of(struct model *m, const struct qp *qp, const struct rdma_request *request)
{
	if (qp_service(qp) == XRC)
		return model_find(m, &srq_kind, request->srq);
	return qp_has_srq(qp) ? model_find(m, &srq_kind, get24(qp->context + QPC_SRQ)) : NULL;
}

static bool find(struct model *m, const struct rdma_request *request, struct rdma_qp *to)
{
	uint32_t base = MLX4(m)->s.special_qps;
	struct qp *qp = model_find(m, &qp_kind,
				   request->peer == GSI_QPN && base ? base + GSI_OFFSET :
								      request->peer & ~XRC_QPN);
	const struct srq *srq;

	if (!qp || (qp->state != QP_RTR && qp->state != QP_RTS) || qp_is_raw_ethernet(qp))
		return false;
	*to = describe(qp);
	if (qp_service(qp) != XRC)
		return true;
	srq = srq_of(m, qp, request);
	if (srq)
		to->pd = srq->queue.pd;
	return srq;
}

static bool peek(struct model *m, struct rdma_qp *to, const struct rdma_request *request,
		 struct rdma_list *list)
{
	struct qp *qp = to->owner;
	struct srq *srq = srq_of(m, qp, request);
	g_autofree uint8_t *wqe = g_malloc(qp->rq.stride);

	if (srq) {
		to->pd = srq->queue.pd;
		return mlx_srq_peek(m, &srq->queue, list);
	}
	if (!queue_posted(MLX4(m), qp) || !queue_read(MLX4(m), qp, &qp->rq, wqe, qp->rq.stride))
		return false;
	mlx_scatter_list(wqe, qp->rq.stride, list);
	return true;
}

static uint16_t take_shared(struct mlx4 *d, struct srq *srq)
{
	uint16_t index = mlx_srq_take(&d->model, &srq->queue);
	uint8_t eqe[ENTRY_SIZE] = {};

	if (mlx_srq_posted(&d->model, &srq->queue) < lduw_be_p(srq->context + SRQC_LIMIT)) {
		stw_be_p(srq->context + SRQC_LIMIT, 0);
		stl_be_p(eqe + 4, srq->object.id);
		post_event(d, EVENT_SRQ_LIMIT, eqe);
	}
	return index;
}

static void deliver(struct model *m, const struct rdma_qp *to, const struct rdma_arrival *arrival)
{
	const struct rdma_request *request = arrival->request;
	struct mlx4 *d = MLX4(m);
	struct qp *qp = to->owner;
	struct srq *srq = srq_of(m, qp, request);
	bool xrc = qp_service(qp) == XRC;
	uint8_t cqe[ENTRY_SIZE] = {};

	stl_be_p(cqe + CQE_QPN, qp->object.id | (xrc ? XRC_QPN : 0));
	if (request->immediate || request->invalidate)
		stl_be_p(cqe + CQE_VALUE, request->value);
	if (xrc)
		stl_be_p(cqe + CQE_SOURCE, srq->object.id);
	if (to->service == RDMA_UD) {
		stl_be_p(cqe + CQE_SOURCE, (uint32_t)request->route.global << 31 | arrival->source);
		stw_be_p(cqe + CQE_LEVEL, request->route.level << 12);
		if (d->ib)
			stw_be_p(cqe + CQE_ADDRESS, PORT_LID);
		else
			stq_be_p(cqe + CQE_ADDRESS, PORT_MAC << 16);
	}
	stl_be_p(cqe + CQE_LENGTH, arrival->bytes);
	stw_be_p(cqe + CQE_WQE_INDEX, srq ? take_shared(d, srq) : qp->rq.next++);
	cqe[CQE_SYNDROME] = arrival->status;
	cqe[CQE_OPCODE] = arrival->status		? CQE_ERROR :
			  request->opcode == RDMA_WRITE ? RECEIVED_WRITE :
			  request->immediate		? RECEIVED_IMMEDIATE :
			  request->invalidate		? RECEIVED_INVALIDATE :
							  RECEIVED;
	cq_complete(d, get24(xrc ? srq->context + SRQC_CQ : qp->context + QPC_RECV_CQ), cqe);
}

static void fail(struct model *m, const struct rdma_qp *to)
{
	qp_fail(MLX4(m), to->owner);
}

static bool region(struct model *m, const struct rdma_qp *user, uint32_t key,
		   struct rdma_region *region)
{
	const struct qp *qp = user->owner;

	if (key != RESERVED_LKEY)
		return mr_describe(MLX4(m), key, region);
	*region = (struct rdma_region){ true, true, user->pd, RDMA_LOCAL_READ | RDMA_LOCAL_WRITE };
	return qp->context[QPC_ROCE_MODE] & RESERVED_KEY_ALLOWED;
}

static enum rdma_status move(struct model *m, const struct rdma_access *access)
{
	return !access->data || mr_move(MLX4(m), access) ? RDMA_OK : RDMA_LOCAL_PROTECTION;
}

static bool invalidate(struct model *m, const struct rdma_qp *qp, uint32_t key)
{
	return mr_invalidate(MLX4(m), qp->pd, key);
}

static bool resume(struct model *m)
{
	return queues_resume(MLX4(m));
}

const struct rdma_ops mlx4_rdma_ops = {
	find, region, move, invalidate, peek, deliver, fail, resume
};
