// SPDX-License-Identifier: GPL-2.0-only
/* Event queues and completion queues. */
#include "hca.h"
#include "qemu/timer.h"

enum {
	ENTRY_SIZE = 64,
	COUNTER_MASK = 0xffffff,
};

struct eq {
	struct model_object object;
	struct ring ring;
	uint64_t events;
	uint32_t produced, consumed, vector;
	bool armed;
};

struct cq {
	struct model_object object;
	/* Where the counters stood at the last event, and at the last doorbell. */
	uint32_t notified, consumed;
	struct ring ring;
	u8 context[SIZE(cqc)];
	uint32_t produced;
	bool armed;
};

static void release_eq(struct model *m G_GNUC_UNUSED, void *object)
{
	g_free(((struct eq *)object)->ring.pages.address);
}

static void release_cq(struct model *m G_GNUC_UNUSED, void *object)
{
	g_free(((struct cq *)object)->ring.pages.address);
}

static const struct model_kind eq_kind = {
	.name = "eq", .size = sizeof(struct eq), .first_id = 1, .release = release_eq
};
const struct model_kind cq_kind = {
	.name = "cq", .size = sizeof(struct cq), .first_id = 1, .release = release_cq
};

/* The guest runs meanwhile, so the byte that passes the entry to it goes last. */
static void write_entry(struct hca *hca, const struct ring *ring, uint32_t counter, u8 *entry)
{
	uint64_t offset = ring_offset(ring, counter) + (1 << ring->log_stride) - ENTRY_SIZE;

	entry[ENTRY_SIZE - 1] |= counter >> ring->log_size & 1;
	model_pages_write(&hca->model, &ring->pages, offset, entry, ENTRY_SIZE - 1);
	smp_wmb();
	model_pages_write(&hca->model, &ring->pages, offset + ENTRY_SIZE - 1,
			  entry + ENTRY_SIZE - 1, 1);
}

static bool is_full(const struct ring *ring, uint32_t produced, uint32_t consumed)
{
	return ((produced - consumed) & COUNTER_MASK) >> ring->log_size;
}

static void eq_interrupt(struct hca *hca, struct eq *eq)
{
	if (eq->armed && (eq->produced - eq->consumed) & COUNTER_MASK) {
		eq->armed = false;
		msix_notify(model_bus_master(&hca->model), eq->vector);
	}
}

static void eq_post(struct hca *hca, struct eq *eq, enum event type, u8 subtype,
		    const uint32_t data[EVENT_WORDS])
{
	u8 entry[ENTRY_SIZE] = { [1] = type, [3] = subtype };

	if (is_full(&eq->ring, eq->produced, eq->consumed)) {
		model_reject(&hca->model, "EQ %" PRIu64 " overflows", eq->object.id);
		return;
	}
	for (size_t i = 0; i < EVENT_WORDS; i++)
		stl_be_p(entry + 32 + 4 * i, data[i]);
	write_entry(hca, &eq->ring, eq->produced++, entry);
	eq_interrupt(hca, eq);
}

static struct eq *find_listener(struct hca *hca, enum event type)
{
	for (uint32_t id = eq_kind.first_id; id < eq_kind.first_id + (1 << LOG_EQS); id++) {
		struct eq *eq = model_find(&hca->model, &eq_kind, id);

		if (eq && eq->events >> type & 1)
			return eq;
	}
	return NULL;
}

bool event_wanted(struct hca *hca, enum event type)
{
	return find_listener(hca, type);
}

void event_post(struct hca *hca, enum event type, u8 subtype, const uint32_t data[EVENT_WORDS])
{
	struct eq *eq = find_listener(hca, type);

	if (eq)
		eq_post(hca, eq, type, subtype, data);
}

void eq_doorbell(struct hca *hca, uint32_t value, bool arm)
{
	struct eq *eq = model_get(&hca->model, &eq_kind, value >> 24);

	if (!eq)
		return;
	eq->consumed = value & COUNTER_MASK;
	eq->armed |= arm;
	eq_interrupt(hca, eq);
}

static void create_eq(struct call *call)
{
	const u8 *context = AT(create_eq_in, call->in, eq_context_entry);
	struct ring ring = { .log_size = GET(eqc, context, log_eq_size), .log_stride = 6 };
	struct eq *eq;

	call_detail(call, "context", context, SIZE(eqc));
	call_detail(call, "events", AT(create_eq_in, call->in, event_bitmask), 32);
	call_find(call, &uar_kind, GET(eqc, context, uar_page));
	REQUIRE(call, ring.log_size <= LOG_QUEUE_SIZE && GET(eqc, context, intr) < VECTORS);
	ring.pages =
		call_pages(call, AT(create_eq_in, call->in, pas), GET(eqc, context, log_page_size),
			   GET(eqc, context, page_offset), ring_bytes(&ring));
	eq = call_create(call);
	if (!eq) {
		g_free(ring.pages.address);
		return;
	}
	eq->ring = ring;
	eq->vector = GET(eqc, context, intr);
	eq->events = GET64(create_eq_in, call->in, event_bitmask);
}

static void destroy_eq(struct call *call)
{
	struct eq *eq = call_object(call);

	/* The driver frees the ring whatever the answer is. */
	if (eq)
		eq->events = 0;
	call_destroy(call, eq);
}

static void cq_notify(struct hca *hca, struct cq *cq)
{
	struct eq *eq =
		model_get(&hca->model, &eq_kind, GET(cqc, cq->context, c_eqn_or_apu_element));

	cq->armed = false;
	cq->notified = cq->produced;
	if (eq)
		eq_post(hca, eq, EVENT_COMPLETION, 0,
			(uint32_t[EVENT_WORDS]){ [6] = cq->object.id });
}

void cq_doorbell(struct hca *hca, uint32_t cqn, uint32_t consumed)
{
	struct cq *cq = model_get(&hca->model, &cq_kind, cqn);
	bool news;

	if (!cq)
		return;
	/*
	 * While it closes a queue, an older driver answers an event by arming the CQ again, unpolled.
	 * Another event for the same entries would leave its processor no time for anything else.
	 */
	news = cq->notified != cq->produced || cq->consumed != consumed;
	cq->consumed = consumed;
	cq->armed = true;
	if (news && ((cq->produced - consumed) & COUNTER_MASK))
		cq_notify(hca, cq);
}

void cq_post(struct hca *hca, uint32_t cqn, const struct completion *completion)
{
	struct cq *cq = model_get(&hca->model, &cq_kind, cqn);
	u8 entry[ENTRY_SIZE] = {}, consumed[4];

	if (!cq || !model_dma_read(&hca->model, cq->ring.record, consumed, sizeof(consumed)))
		return;
	if (is_full(&cq->ring, cq->produced, ldl_be_p(consumed))) {
		model_reject(&hca->model, "CQ %u overflows", cqn);
		return;
	}
	stw_be_p(entry + 2, completion->wqe_id);
	stl_be_p(entry + 12, completion->hash);
	entry[16] = completion->hash_type;
	stw_be_p(entry + 20, completion->checksum);
	stw_be_p(entry + 22, completion->lid);
	stl_be_p(entry + 24, completion->source);
	entry[28] = completion->checks;
	entry[29] = completion->headers;
	stl_be_p(entry + 32, completion->user_index);
	stl_be_p(entry + 36, completion->value);
	stl_be_p(entry + 44, completion->bytes);
	stq_be_p(entry + 48, completion->syndrome ?: qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL));
	stl_be_p(entry + 56, (uint32_t)completion->wqe_opcode << 24 | completion->queue);
	stw_be_p(entry + 60, completion->counter);
	entry[63] = completion->opcode << 4;
	write_entry(hca, &cq->ring, cq->produced++, entry);
	if (cq->armed)
		cq_notify(hca, cq);
}

/* Also clears the fields that depend on where the memory lies, and logs the others. */
static struct ring take_cq_ring(struct call *call, u8 *context, const u8 *list)
{
	struct ring ring = { .log_size = GET(cqc, context, log_cq_size),
			     .log_stride = GET(cqc, context, cqe_sz) ? 7 : 6,
			     .record = GET64(cqc, context, dbr_addr) };

	REQUIRE(call, ring.log_size <= LOG_CQ_SIZE);
	ring.pages = call_pages(call, list, GET(cqc, context, log_page_size),
				GET(cqc, context, page_offset), ring_bytes(&ring));
	SET(cqc, context, dbr_addr, 0);
	SET(cqc, context, log_page_size, 0);
	SET(cqc, context, page_offset, 0);
	call_detail(call, "context", context, SIZE(cqc));
	return ring;
}

static void create_cq(struct call *call)
{
	u8 *context = AT(create_cq_in, call->in, cq_context);
	struct ring ring = take_cq_ring(call, context, AT(create_cq_in, call->in, pas));
	struct cq *cq;

	REQUIRE(call, ring.record && ring.record % 8 == 0);
	call_find(call, &uar_kind, GET(cqc, context, uar_page));
	call_hold(call, &eq_kind, GET(cqc, context, c_eqn_or_apu_element));
	cq = call_create(call);
	if (!cq) {
		g_free(ring.pages.address);
		return;
	}
	cq->ring = ring;
	memcpy(cq->context, context, SIZE(cqc));
}

static bool is_resize(const u8 *in)
{
	return GET(modify_cq_in, in, op_mod) == MLX5_MODIFY_CQ_IN_OP_MOD_RESIZE_CQ;
}

static void resize_cq(struct call *call)
{
	struct cq *cq = call_object(call);
	struct ring ring = take_cq_ring(call, AT(modify_cq_in, call->in, cq_context),
					AT(modify_cq_in, call->in, pas));

	if (call->status) {
		g_free(ring.pages.address);
		return;
	}
	/* The last entry of the old ring tells the driver how much to carry over. */
	cq_post(call->hca, cq->object.id, &(struct completion){ .opcode = CQE_RESIZED });
	g_free(cq->ring.pages.address);
	ring.record = cq->ring.record;
	cq->ring = ring;
	SET(cqc, cq->context, log_cq_size, ring.log_size);
}

/* The values are only kept: every completion is reported at once. */
static void moderate_cq(struct call *call)
{
	const u8 *context = AT(modify_cq_in, call->in, cq_context);
	struct cq *cq = call_object(call);

	if (!cq)
		return;
	field_copy(cq->context, context, FIELD_OF(cqc, cq_period));
	field_copy(cq->context, context, FIELD_OF(cqc, cq_max_count));
}

static void query_cq(struct call *call)
{
	struct cq *cq = call_object(call);

	if (cq)
		memcpy(AT(query_cq_out, call->out, cq_context), cq->context, SIZE(cqc));
}

const struct command event_commands[] = {
	CREATE(CREATE_EQ, create_eq, create_eq, eq_kind, LOG_EQS),
	DESTROY(DESTROY_EQ, destroy_eq, destroy_eq, eq_kind),
	CREATE(CREATE_CQ, create_cq, create_cq, cq_kind, LOG_OBJECTS),
	DESTROY(DESTROY_CQ, destroy_cq, command_destroy, cq_kind),
	COMMAND(QUERY_CQ, query_cq, query_cq, .kind = &cq_kind),
	COMMAND_AS("RESIZE_CQ", MODIFY_CQ, modify_cq, resize_cq, .kind = &cq_kind,
		   .accepts = is_resize),
	/* Adaptive moderation sends it as the traffic changes. */
	COMMAND(MODIFY_CQ, modify_cq, moderate_cq, .kind = &cq_kind, .flags = MODEL_BACKGROUND),
	{},
};
