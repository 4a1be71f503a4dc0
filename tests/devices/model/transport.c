// SPDX-License-Identifier: GPL-2.0-only
#include "transport.h"
#include "qemu/timer.h"
#include "qemu/units.h"
#include "wire.h"

#define MAX_MESSAGE (256 * MiB)
#define MAX_DATAGRAM 4096
#define GRH_SIZE 40
#define IPV4_SIZE 20
#define NEXT_HEADER_BTH 0x1b
#define RNR_FOR_EVER 7
/* For all retries together. A guest is slow, so the QP's own time-outs would be too short. */
#define PATIENCE_MS 1000
#define RESUME_MS 2

/* One request on its way. */
struct transfer {
	struct model *model;
	const struct rdma_ops *ops;
	const struct rdma_request *request;
	const struct rdma_qp *from;
	struct rdma_qp to;
	uint8_t *data;
	size_t size;
};

const char *rdma_region_check(const struct rdma_region *region, uint32_t pd, uint64_t address,
			      size_t size, enum rdma_right right)
{
	uint64_t offset = address - region->start;

	if (!region->valid)
		return "the key is free";
	if (region->pd != pd)
		return "the key is of another PD";
	if (!(region->rights & right))
		return "not permitted";
	if (!region->unbounded && (offset > region->length || size > region->length - offset))
		return "out of bounds";
	return NULL;
}

/* A user may well ask for what is not allowed, so this is no reject. */
static enum rdma_status access_memory(struct transfer *t, struct rdma_access access,
				      enum rdma_status refusal)
{
	struct rdma_region region;
	const char *error = "no such key";
	enum rdma_status status;

	if (!access.size)
		return RDMA_OK;
	access.requester = t->from;
	if (t->ops->region(t->model, access.qp, access.key, &region))
		error = rdma_region_check(&region, access.qp->pd, access.address, access.size,
					  access.right);
	if (error) {
		model_note(t->model, "access %#x of QP %#x with key %#x refused: %s", access.right,
			   access.qp->number, access.key, error);
		return refusal;
	}
	status = t->ops->move(t->model, &access);
	return status == RDMA_OK || status == RDMA_WAIT ? status : refusal;
}

static uint64_t list_size(const struct rdma_list *list)
{
	uint64_t size = 0;

	for (unsigned int i = 0; i < list->count; i++)
		size += list->at[i].size;
	return size;
}

static enum rdma_status access_list(struct transfer *t, const struct rdma_qp *qp,
				    const struct rdma_list *list, enum rdma_right right,
				    uint8_t *data, size_t size)
{
	enum rdma_status status = RDMA_OK;

	for (const struct rdma_segment *at = list->at; size && !status; at++) {
		size_t part = MIN(size, at->size);

		if (!at->data)
			status = access_memory(t,
					       (struct rdma_access){ NULL, qp, right, at->key,
								     at->address, data, part },
					       RDMA_LOCAL_PROTECTION);
		else if (right == RDMA_LOCAL_READ)
			memcpy(data, at->data, part);
		else
			status = RDMA_LOCAL_OPERATION;
		data = data ? data + part : NULL;
		size -= part;
	}
	return status;
}

static enum rdma_status access_remote(struct transfer *t, enum rdma_right right, void *data)
{
	const struct rdma_request *request = t->request;

	if (!(t->to.rights & right))
		return RDMA_REMOTE_ACCESS;
	return access_memory(t,
			     (struct rdma_access){ NULL, &t->to, right, request->key,
						   request->address, data, t->size },
			     RDMA_REMOTE_ACCESS);
}

/* What a datagram's receiver gets ahead of the data. An IPv4 header lies at its end. */
static void write_grh(const struct rdma_route *route, size_t payload, uint8_t grh[GRH_SIZE])
{
	/* The transport headers and the checksum, and UDP's header. */
	size_t length = payload + 24 + (route->udp ? 8 : 0);
	uint8_t *ip = grh + GRH_SIZE - IPV4_SIZE;

	if (route->udp && rdma_is_ipv4(route->destination)) {
		ip[0] = 0x45;
		ip[1] = route->traffic_class;
		stw_be_p(ip + 2, IPV4_SIZE + length);
		ip[8] = route->hops;
		ip[9] = IPPROTO_UDP;
		memcpy(ip + 12, route->source + 12, 4);
		memcpy(ip + 16, route->destination + 12, 4);
		stw_be_p(ip + 10, ~model_checksum(ip, IPV4_SIZE));
	} else if (route->global) {
		stl_be_p(grh, 6 << 28 | route->traffic_class << 20 | route->flow_label);
		stw_be_p(grh + 4, length);
		grh[6] = route->udp ? IPPROTO_UDP : NEXT_HEADER_BTH;
		grh[7] = route->hops;
		memcpy(grh + 8, route->source, 16);
		memcpy(grh + 24, route->destination, 16);
	}
}

static void deliver(struct transfer *t, enum rdma_status status, size_t bytes)
{
	t->ops->deliver(t->model, &t->to,
			&(struct rdma_arrival){ t->request, status, t->from->number, bytes });
}

static enum rdma_status respond_to_send(struct transfer *t)
{
	const struct rdma_request *request = t->request;
	size_t header = t->to.service == RDMA_UD ? GRH_SIZE : 0, size = header + t->size;
	enum rdma_status status = RDMA_LOCAL_LENGTH;
	struct rdma_qp owner = t->to;
	struct rdma_list list;

	if (!t->ops->peek(t->model, &owner, request, &list))
		return RDMA_NOT_READY;
	if (header)
		write_grh(&request->route, t->size, t->data - header);
	if (size <= list_size(&list))
		status = access_list(t, &owner, &list, RDMA_LOCAL_WRITE, t->data - header, size);
	if (status == RDMA_WAIT)
		return status;
	if (!status && request->invalidate &&
	    !(t->ops->invalidate && t->ops->invalidate(t->model, &t->to, request->value)))
		status = RDMA_LOCAL_PROTECTION;
	deliver(t, status, size);
	return !status			   ? RDMA_OK :
	       status == RDMA_LOCAL_LENGTH ? RDMA_REMOTE_INVALID :
					     RDMA_REMOTE_OPERATION;
}

static enum rdma_status respond_to_write(struct transfer *t)
{
	struct rdma_qp owner = t->to;
	enum rdma_status status;
	struct rdma_list list;

	if (t->request->immediate && !t->ops->peek(t->model, &owner, t->request, &list))
		return RDMA_NOT_READY;
	status = access_remote(t, RDMA_REMOTE_WRITE, t->data);
	if (!status && t->request->immediate)
		deliver(t, RDMA_OK, t->size);
	return status;
}

/* The word is in the guest's byte order. It is read by the right to change it. */
static enum rdma_status respond_to_atomic(struct transfer *t)
{
	const struct rdma_request *request = t->request;
	struct rdma_access read = { t->from,	      &t->to,  RDMA_REMOTE_READ, request->key,
				    request->address, t->data, t->size };
	enum rdma_status status;
	uint64_t old, new;

	if (request->address % sizeof(old))
		return RDMA_REMOTE_INVALID;
	status = access_remote(t, RDMA_ATOMIC, NULL) ?: t->ops->move(t->model, &read);
	if (status)
		return status;
	old = ldq_le_p(t->data);
	if (request->opcode == RDMA_FETCH_ADD)
		stq_le_p(&new, old + request->operand);
	else
		stq_le_p(&new, old == request->compare ? request->operand : old);
	return access_remote(t, RDMA_ATOMIC, &new);
}

static enum rdma_status respond(struct transfer *t)
{
	const struct rdma_request *request = t->request;
	/* With its top bit set, a request's Q_Key stands for its QP's. */
	uint32_t qkey = request->qkey >> 31 ? t->from->qkey : request->qkey;
	enum rdma_status status;

	if (!request->route.local || !t->ops->find(t->model, request, &t->to) ||
	    t->to.service != t->from->service || (t->to.service == RDMA_UD && qkey != t->to.qkey))
		return RDMA_NO_ANSWER;
	if (request->opcode == RDMA_SEND)
		status = respond_to_send(t);
	else if (request->opcode == RDMA_WRITE)
		status = respond_to_write(t);
	else if (request->opcode == RDMA_READ)
		status = access_remote(t, RDMA_REMOTE_READ, t->data);
	else
		status = respond_to_atomic(t);

	/* An unreliable connection only drops a write that it does not allow. */
	if (status && status != RDMA_WAIT && status != RDMA_NOT_READY &&
	    (t->to.service == RDMA_RC || request->opcode == RDMA_SEND))
		t->ops->fail(t->model, &t->to);
	return status;
}

static enum rdma_status check_request(const struct rdma_qp *qp, const struct rdma_request *request,
				      uint64_t size)
{
	if ((qp->service == RDMA_UD && request->opcode != RDMA_SEND) ||
	    (qp->service != RDMA_RC && (request->opcode > RDMA_WRITE || request->invalidate)))
		return RDMA_LOCAL_OPERATION;
	if (size > (qp->service == RDMA_UD ? MAX_DATAGRAM : MAX_MESSAGE) ||
	    (request->opcode > RDMA_READ && size != sizeof(uint64_t)))
		return RDMA_LOCAL_LENGTH;
	return RDMA_OK;
}

/* Until it returns something else than RDMA_WAIT, it has done nothing that cannot be repeated. */
static enum rdma_status attempt(struct transfer *t)
{
	const struct rdma_list *list = &t->request->list;
	bool fetches = t->request->opcode > RDMA_WRITE;
	enum rdma_status status;

	status = fetches ? access_list(t, t->from, list, RDMA_LOCAL_WRITE, NULL, t->size) :
			   access_list(t, t->from, list, RDMA_LOCAL_READ, t->data, t->size);
	if (status)
		return status;
	status = respond(t);
	if (t->from->service != RDMA_RC)
		return status == RDMA_WAIT ? status : RDMA_OK;
	return !status && fetches ?
		       access_list(t, t->from, list, RDMA_LOCAL_WRITE, t->data, t->size) :
		       status;
}

static bool tries_again(const struct rdma_qp *qp, enum rdma_status status, int64_t waited)
{
	if (status == RDMA_NOT_READY)
		return qp->rnr_retries == RNR_FOR_EVER || (qp->rnr_retries && waited < PATIENCE_MS);
	return status == RDMA_WAIT || (status == RDMA_NO_ANSWER && waited < PATIENCE_MS);
}

enum rdma_status rdma_run(struct rdma_engine *engine, const struct rdma_qp *qp,
			  const struct rdma_request *request, struct rdma_progress *progress)
{
	struct transfer t = { engine->model, engine->ops, request, qp,
			      .size = list_size(&request->list) };
	enum rdma_status status = check_request(qp, request, t.size);
	int64_t now = qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL);
	g_autofree uint8_t *buffer = NULL;

	if (status)
		return status;
	buffer = g_malloc0(GRH_SIZE + t.size);
	t.data = buffer + GRH_SIZE;
	status = attempt(&t);
	if (!progress->waiting)
		progress->since = now;
	progress->waiting = tries_again(qp, status, now - progress->since);
	progress->bytes = t.size;
	if (!progress->waiting)
		return status;
	rdma_resume_later(engine);
	return RDMA_WAIT;
}

void rdma_resume_later(struct rdma_engine *engine)
{
	if (!timer_pending(engine->timer))
		timer_mod(engine->timer, qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL) + RESUME_MS);
}

static void resume(void *opaque)
{
	struct rdma_engine *engine = opaque;

	if (engine->ops->resume(engine->model))
		rdma_resume_later(engine);
}

void rdma_init(struct rdma_engine *engine, struct model *m, const struct rdma_ops *ops)
{
	*engine = (struct rdma_engine){ m, ops, timer_new_ms(QEMU_CLOCK_VIRTUAL, resume, engine) };
}
