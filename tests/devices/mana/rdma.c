// SPDX-License-Identifier: GPL-2.0-only
/* The RDMA adapter: its addresses, CQs and RC QPs. */
#include "mana.h"

#define ADDRESS_ADD 1
#define ADDRESS_REMOVE 2
#define QP_WITHOUT_FMR 2
#define MAX_SGES 15

/* Addresses travel with their bytes reversed, and stay so here. */
struct address {
	struct model_object object;
	uint8_t ip[16];
};

static const struct model_kind adapter_kind = { "adapter", 0, 0x6000 };
static const struct model_kind address_kind = { "IP address", sizeof(struct address) };
const struct model_kind qp_kind = { "QP", sizeof(struct mana_qp), 0x7000 };

/* Every request but the first two starts with the adapter's handle. */
static struct model_object *adapter_get(struct mana *mana, const void *in)
{
	return model_get(&mana->model, &adapter_kind, ldq_le_p(in));
}

static void detail_reversed(struct mana *mana, const char *name, const uint8_t *bytes, size_t size)
{
	g_autoptr(GString) text = g_string_new(NULL);

	while (size--)
		g_string_append_printf(text, "%02x", bytes[size]);
	model_detail(&mana->model, "%s=%s", name, text->str);
}

static uint32_t query_capabilities(struct mana *mana, const void *in, size_t size, void *out)
{
	/* The numbers differ, so that one that lands in the wrong attribute is seen. */
	const struct {
		uint32_t largest_ids[3], qps, cqs, mrs, pds, reads_in, reads_out, mws, srqs;
		uint32_t queue_bytes[4], send_sges, receive_sges, inline_bytes;
	} response = {
		.largest_ids = { MANA_MAX_QUEUES, MANA_MAX_QUEUES, MANA_MAX_QUEUES },
		.qps = 100,
		.cqs = 200,
		.mrs = 300,
		.pds = 400,
		.reads_in = 16,
		.reads_out = 8,
		.queue_bytes = { 1 << 20, 1 << 20, 1 << 20, 1 << 20 },
		.send_sges = MAX_SGES,
		.receive_sges = MAX_SGES - 1,
	};

	memcpy(out, &response, sizeof(response));
	return STATUS_OK;
}

static uint32_t create_adapter(struct mana *mana, const void *in, size_t size, void *out)
{
	struct mana_ring *eq = model_get(&mana->model, &eq_kind, ldl_le_p(in));
	struct model_object *adapter;

	adapter = eq ? model_create_id(&mana->model, &adapter_kind, adapter_kind.first_id) : NULL;
	if (!adapter)
		return STATUS_INVALID;
	model_use(adapter, eq);
	stq_le_p(out, adapter->id);
	return STATUS_OK;
}

static uint32_t destroy_adapter(struct mana *mana, const void *in, size_t size, void *out)
{
	return DESTROY(mana, &adapter_kind, ldq_le_p(in));
}

static struct address *address_find(struct mana *mana, const uint8_t ip[16])
{
	g_autoptr(GPtrArray) list = model_list(&mana->model, &address_kind);

	for (unsigned int i = 0; i < list->len; i++) {
		struct address *address = list->pdata[i];

		if (!address->object.abandoned && !memcmp(address->ip, ip, sizeof(address->ip)))
			return address;
	}
	return NULL;
}

static struct address *address_get(struct mana *mana, const uint8_t ip[16])
{
	struct address *address = address_find(mana, ip);

	if (!address)
		model_reject(&mana->model, "the adapter has no such IP address");
	return address;
}

static uint32_t configure_ip(struct mana *mana, const void *in, size_t size, void *out)
{
	const struct {
		uint64_t adapter;
		uint32_t operation, type;
		uint8_t ip[16];
	} *request = in;
	struct model_object *adapter = adapter_get(mana, in);
	struct address *address;

	model_detail(&mana->model, "operation=%u type=%u", request->operation, request->type);
	detail_reversed(mana, "ip", request->ip, sizeof(request->ip));
	if (!adapter)
		return STATUS_INVALID;
	if (request->operation == ADDRESS_REMOVE)
		return model_destroy(&mana->model, address_get(mana, request->ip)) ? STATUS_OK :
										     STATUS_INVALID;
	if (request->operation != ADDRESS_ADD)
		return INVALID(mana, "no such operation");
	/* Only the removal is a teardown. */
	if (mana->model.failing)
		return STATUS_INTERNAL;
	address = model_create(&mana->model, &address_kind);
	memcpy(address->ip, request->ip, sizeof(address->ip));
	model_use(address, adapter);
	return STATUS_OK;
}

static uint32_t configure_mac(struct mana *mana, const void *in, size_t size, void *out)
{
	const struct {
		uint64_t adapter;
		uint32_t operation;
		uint8_t mac[6];
	} *request = in;

	model_detail(&mana->model, "operation=%u", request->operation);
	detail_reversed(mana, "mac", request->mac, sizeof(request->mac));
	for (size_t i = 0; i < sizeof(mana_mac); i++) {
		if (request->mac[sizeof(mana_mac) - 1 - i] != mana_mac[i])
			return INVALID(mana, "not the port's address");
	}
	return adapter_get(mana, in) ? STATUS_OK : STATUS_INVALID;
}

static uint32_t create_cq(struct mana *mana, const void *in, size_t size, void *out)
{
	const struct {
		uint64_t adapter, region;
		uint32_t eq, doorbell;
	} *request = in;
	struct {
		uint64_t handle;
		uint32_t id;
	} *response = out;
	struct model_object *adapter = adapter_get(mana, in);
	struct model_object *doorbell = model_get(&mana->model, &doorbell_kind, request->doorbell);
	struct mana_ring *eq = model_get(&mana->model, &eq_kind, request->eq), *cq;
	uint64_t length = region_check(mana, request->region);

	if (!adapter || !doorbell || !eq || !length ||
	    !region_check_ring(mana, request->region, length))
		return STATUS_INVALID;
	model_detail(&mana->model, "size=%" PRIu64 " vector=%u", length, eq->target);
	cq = cq_create(mana, region_take(mana, request->region), length, eq);
	model_use(cq, adapter);
	model_use(cq, doorbell);
	response->handle = response->id = cq->object.id;
	return STATUS_OK;
}

struct destroy_request {
	uint64_t adapter, handle;
};

static uint32_t destroy_cq(struct mana *mana, const void *in, size_t size, void *out)
{
	const struct destroy_request *request = in;

	return adapter_get(mana, in) ? DESTROY(mana, &cq_kind, request->handle) : STATUS_INVALID;
}

static uint32_t create_qp(struct mana *mana, const void *in, size_t size, void *out)
{
	const struct {
		uint64_t adapter, pd, send_cq, receive_cq, regions[QP_QUEUES], reserved[2], flags;
		uint32_t doorbell, send_wrs, receive_wrs, send_sges, receive_sges;
	} *request = in;
	struct {
		uint64_t handle;
		uint32_t ids[QP_QUEUES];
	} *response = out;
	struct model *m = &mana->model;
	void *used[] = {
		model_get(m, &cq_kind, request->send_cq),
		model_get(m, &cq_kind, request->receive_cq),
		model_get(m, &pd_kind, request->pd),
		model_get(m, &doorbell_kind, request->doorbell),
		adapter_get(mana, in),
	};
	uint64_t lengths[QP_QUEUES];
	struct mana_qp *qp;

	model_detail(m, "send=%ux%u receive=%ux%u", request->send_wrs, request->send_sges,
		     request->receive_wrs, request->receive_sges);
	if (request->flags != QP_WITHOUT_FMR || request->regions[SQ_FMR] ||
	    request->send_sges > MAX_SGES || request->receive_sges >= MAX_SGES)
		return INVALID(mana, "beyond the adapter's capabilities");
	for (size_t i = 0; i < ARRAY_SIZE(used); i++) {
		if (!used[i])
			return STATUS_INVALID;
	}
	for (size_t i = 0; i < QP_QUEUES; i++) {
		lengths[i] = i == SQ_FMR ? 0 : region_check(mana, request->regions[i]);
		if (i != SQ_FMR && !lengths[i])
			return STATUS_INVALID;
	}

	qp = model_create(m, &qp_kind);
	for (size_t i = 0; i < ARRAY_SIZE(used); i++)
		model_use(qp, used[i]);
	for (size_t i = 0; i < QP_QUEUES; i++) {
		if (i == SQ_FMR)
			continue;
		qp->queues[i] = wq_create(mana, i < SQ_FMR ? &sq_kind : &rq_kind,
					  region_take(mana, request->regions[i]),
					  pow2floor(lengths[i]), used[i == RQ_RESPONDER]);
		qp->queues[i]->qp = qp;
		response->ids[i] = qp->queues[i]->object.id;
	}
	qp->queues[SQ_REQUESTER]->rung = transport_send;
	qp->pd = request->pd;
	response->handle = qp->object.id;
	return STATUS_OK;
}

static uint32_t destroy_qp(struct mana *mana, const void *in, size_t size, void *out)
{
	const struct destroy_request *request = in;
	struct mana_qp *qp = model_get(&mana->model, &qp_kind, request->handle);

	if (!qp || !adapter_get(mana, in))
		return STATUS_INVALID;
	qp->state = IBV_QPS_RESET;
	for (size_t i = 0; i < QP_QUEUES; i++)
		model_destroy(&mana->model, qp->queues[i]);
	model_destroy(&mana->model, qp);
	return STATUS_OK;
}

static bool may_go(enum ibv_qp_state from, enum ibv_qp_state to)
{
	switch (to) {
	case IBV_QPS_RESET:
	case IBV_QPS_ERR:
		return true;
	case IBV_QPS_INIT:
		return from == IBV_QPS_RESET || from == IBV_QPS_INIT;
	case IBV_QPS_RTR:
		return from == IBV_QPS_INIT;
	case IBV_QPS_RTS:
		return from == IBV_QPS_RTR || from == IBV_QPS_RTS;
	default:
		return false;
	}
}

static uint32_t set_qp_state(struct mana *mana, const void *in, size_t size, void *out)
{
	const struct {
		uint64_t adapter, qp, mask;
		uint32_t state, mtu, rq_psn, sq_psn, peer, reads, retries, rnr_retries, rnr_timer;
		uint32_t reserved;
		uint8_t source[16], destination[16], source_mac[6], destination_mac[6];
		uint8_t types[2], hops, traffic_class;
		uint16_t source_port, destination_port;
	} *request = in;
	struct model *m = &mana->model;
	struct mana_qp *qp = model_get(m, &qp_kind, request->qp);

	model_detail(m, "state=%u mask=%#" PRIx64 " mtu=%u psn=%#x/%#x peer=%#x", request->state,
		     request->mask, request->mtu, request->rq_psn, request->sq_psn, request->peer);
	model_detail(m, "reads=%u retries=%u/%u timer=%u", request->reads, request->retries,
		     request->rnr_retries, request->rnr_timer);
	if (request->mask & IBV_QP_AV) {
		detail_reversed(mana, "from", request->source, sizeof(request->source));
		detail_reversed(mana, "to", request->destination, sizeof(request->destination));
		detail_reversed(mana, "mac", request->destination_mac, 6);
		model_detail(m, "type=%u hops=%u class=%u ports=%u/%u", request->types[0],
			     request->hops, request->traffic_class, request->source_port,
			     request->destination_port);
		if (!address_get(mana, request->source))
			return STATUS_INVALID;
	}
	if (!qp || !adapter_get(mana, in))
		return STATUS_INVALID;
	if (!may_go(qp->state, request->state))
		return INVALID(mana, "the QP is in state %u", qp->state);
	qp->state = request->state;
	if (request->mask & IBV_QP_AV)
		qp->local = address_find(mana, request->destination);
	if (request->mask & IBV_QP_DEST_QPN)
		qp->peer = request->peer;
	if (request->mask & IBV_QP_SQ_PSN)
		qp->next_psn = request->sq_psn;
	if (request->mask & IBV_QP_RNR_RETRY)
		qp->rnr_retries = request->rnr_retries;
	for (size_t i = 0; qp->state == IBV_QPS_RESET && i < QP_QUEUES; i++) {
		if (qp->queues[i])
			qp->queues[i]->posted = qp->queues[i]->taken = 0;
	}
	return STATUS_OK;
}

const struct mana_command rdma_commands[] = {
	{ 0x30001, "GET_ADAPTER_CAP", query_capabilities, 0, PART_RDMA },
	{ 0x30002, "CREATE_ADAPTER", create_adapter, 16, PART_RDMA },
	{ 0x30003, "DESTROY_ADAPTER", destroy_adapter, 8, PART_RDMA, .teardown = true },
	{ 0x30004, "CONFIG_IP_ADDR", configure_ip, 32, PART_RDMA, .teardown = true },
	{ 0x30005, "CONFIG_MAC_ADDR", configure_mac, 24, PART_RDMA },
	{ 0x30008, "CREATE_CQ", create_cq, 24, PART_RDMA },
	{ 0x30009, "DESTROY_CQ", destroy_cq, 16, PART_RDMA, .teardown = true },
	{ 0x3000a, "CREATE_RC_QP", create_qp, 120, PART_RDMA },
	{ 0x3000b, "DESTROY_RC_QP", destroy_qp, 16, PART_RDMA, .teardown = true },
	{ 0x3000d, "SET_QP_STATE", set_qp_state, 120, PART_RDMA },
	{}
};
