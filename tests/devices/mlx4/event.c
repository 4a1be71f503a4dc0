// SPDX-License-Identifier: GPL-2.0-only
/* Event queues and completion queues: the rings that the device writes. */
#include "mlx4.h"
#include "qemu/timer.h"

/* The two contexts are alike. */
enum {
	CONTEXT_FLAGS = 0x00,
	CONTEXT_LOG_SIZE = 0x0c,
	CQC_UAR = 0x0c,
	CQC_PERIOD = 0x10,
	CQC_COUNT = 0x12,
	EQC_VECTOR = 0x17,
	CQC_EQ = 0x17,
	CONTEXT_LOG_PAGE_SIZE = 0x18,
	CQC_DOORBELL = 0x38,
};

#define CQ_TIMESTAMPS BIT(19)
#define OWNER 0x80
#define CQE_RESIZE 0x16
#define INDEX_MASK 0xffffff

struct ring {
	struct model_object object;
	struct model_pages pages;
	void *mtt;
	unsigned int entries, stride;
	uint32_t produced;
	bool armed;
};

struct eq {
	struct ring ring;
	unsigned int vector;
	uint32_t consumed;
};

struct cq {
	struct ring ring;
	struct eq *eq;
	unsigned int uar;
	uint64_t doorbell;
	/* The ring's ends at the last event and at the last arming. */
	uint32_t notified, consumed;
	bool timestamps;
	/* mlx4_en changes its moderation from a timer. */
	bool adaptive;
};

static void release_ring(struct model *m, void *object)
{
	g_free(((struct ring *)object)->pages.address);
}

static const struct model_kind eq_kind = { "EQ", sizeof(struct eq), .release = release_ring };
const struct model_kind cq_kind = { "CQ", sizeof(struct cq), .release = release_ring };

uint64_t clock_now(void)
{
	return muldiv64(qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL), CLOCK_MHZ, 1000);
}

/* An entry of 64 bytes has its content in the second half. */
static uint64_t entry_offset(const struct ring *ring, uint32_t index)
{
	return (uint64_t)(index % ring->entries + 1) * ring->stride - ENTRY_SIZE;
}

static void write_owner(struct mlx4 *d, struct ring *ring, uint32_t index, uint8_t owner)
{
	model_pages_write(&d->model, &ring->pages, entry_offset(ring, index) + ENTRY_SIZE - 1,
			  &owner, 1);
}

/* The guest runs meanwhile, so the byte that hands the entry over goes last. */
static void produce(struct mlx4 *d, struct ring *ring, const uint8_t *entry)
{
	model_pages_write(&d->model, &ring->pages, entry_offset(ring, ring->produced), entry,
			  ENTRY_SIZE - 1);
	smp_wmb();
	write_owner(d, ring, ring->produced,
		    entry[ENTRY_SIZE - 1] | (ring->produced & ring->entries ? OWNER : 0));
	ring->produced++;
}

static void take_entries(struct mlx4 *d, struct ring *ring)
{
	for (uint32_t i = ring->produced; i < ring->produced + ring->entries; i++)
		write_owner(d, ring, i, i & ring->entries ? 0 : OWNER);
}

static bool attach_buffer(struct mlx4 *d, struct ring *ring, const uint8_t *context)
{
	ring->entries = BIT(context[CONTEXT_LOG_SIZE] & 0x1f);
	ring->pages.shift = PAGE_SHIFT_4K + context[CONTEXT_LOG_PAGE_SIZE];
	detail(d, "entries=%u", ring->entries);
	ring->mtt = hold_pages(d, ring, get40(context + CONTEXT_LOG_PAGE_SIZE),
			       (uint64_t)ring->entries * ring->stride, &ring->pages);
	return ring->mtt;
}

static uint32_t unconsumed(const struct ring *ring, uint32_t consumed)
{
	return (ring->produced - consumed) & INDEX_MASK;
}

static void interrupt_if_due(struct mlx4 *d, struct eq *eq)
{
	if (eq->ring.armed && unconsumed(&eq->ring, eq->consumed)) {
		eq->ring.armed = false;
		msix_notify(&d->model.pci, eq->vector);
	}
}

static void eq_post(struct mlx4 *d, struct eq *eq, enum event type, uint8_t *eqe)
{
	if (unconsumed(&eq->ring, eq->consumed) >= eq->ring.entries) {
		model_reject(&d->model, "EQ %#" PRIx64 " overflows", eq->ring.object.id);
		return;
	}
	eqe[1] = type;
	produce(d, &eq->ring, eqe);
	interrupt_if_due(d, eq);
}

void post_event(struct mlx4 *d, enum event type, uint8_t eqe[ENTRY_SIZE])
{
	struct eq *eq = model_find(&d->model, &eq_kind, d->s.event_eq[type]);

	if (eq)
		eq_post(d, eq, type, eqe);
}

void eq_doorbell(struct mlx4 *d, unsigned int eqn, uint32_t value)
{
	struct eq *eq = model_get(&d->model, &eq_kind, eqn);

	if (!eq)
		return;
	eq->consumed = value & INDEX_MASK;
	eq->ring.armed |= value >> 31;
	interrupt_if_due(d, eq);
}

static enum status sw2hw_eq(struct mlx4 *d, struct command *c)
{
	struct eq *eq;

	detail(d, "eq=%u vector=%u", c->in_modifier, c->in[EQC_VECTOR]);
	if (c->in_modifier < RESERVED_EQS || c->in[EQC_VECTOR] >= VECTORS)
		return reject(d, BAD_PARAM, "a reserved EQ, or no such vector");
	eq = create_in(d, &eq_kind, TABLE_EQ, c->in_modifier);
	if (!eq)
		return BAD_RESOURCE;
	eq->vector = c->in[EQC_VECTOR];
	eq->ring.stride = eqe_size(d);
	eq->ring.armed = true;
	if (!attach_buffer(d, &eq->ring, c->in)) {
		model_destroy(&d->model, eq);
		return BAD_PARAM;
	}
	take_entries(d, &eq->ring);
	return OK;
}

static enum status hw2sw_eq(struct mlx4 *d, struct command *c)
{
	detail(d, "eq=%u", c->in_modifier);
	return destroy(d, &eq_kind, c->in_modifier);
}

static enum status map_eq(struct mlx4 *d, struct command *c)
{
	unsigned int eqn = c->in_modifier & 0x3ff;
	bool unmap = c->in_modifier >> 31;

	detail(d, "eq=%u events=%#" PRIx64 " unmap=%d", eqn, c->in_param, unmap);
	if (!model_get(&d->model, &eq_kind, eqn))
		return BAD_RESOURCE;
	for (int type = 0; type < EVENTS; type++)
		if (c->in_param & BIT_ULL(type))
			d->s.event_eq[type] = unmap ? 0 : eqn;
	return OK;
}

static void notify(struct mlx4 *d, struct cq *cq)
{
	uint8_t eqe[ENTRY_SIZE] = {};

	cq->ring.armed = false;
	cq->notified = cq->ring.produced;
	stl_be_p(eqe + 4, cq->ring.object.id);
	eq_post(d, cq->eq, EVENT_COMPLETION, eqe);
}

void cq_doorbell(struct mlx4 *d, unsigned int uar, uint32_t command, uint32_t consumed)
{
	struct cq *cq = model_get(&d->model, &cq_kind, command & INDEX_MASK);
	bool news;

	if (!cq)
		return;
	/*
	 * While its port is down, mlx4_en answers an event by arming the CQ again, unpolled.
	 * Another event for the same entries would keep it in its interrupt handler for ever.
	 */
	news = cq->notified != cq->ring.produced || cq->consumed != consumed;
	cq->consumed = consumed;
	if (uar != cq->uar)
		model_reject(&d->model, "a CQ of UAR %u was armed through UAR %u", cq->uar, uar);
	else if (news && unconsumed(&cq->ring, consumed))
		notify(d, cq);
	else
		cq->ring.armed = true;
}

void cq_complete(struct mlx4 *d, uint32_t cqn, uint8_t cqe[ENTRY_SIZE])
{
	struct cq *cq = model_get(&d->model, &cq_kind, cqn);
	uint8_t consumed[4];

	if (!cq || !model_dma_read(&d->model, cq->doorbell, consumed, sizeof(consumed)))
		return;
	if (unconsumed(&cq->ring, get24(consumed)) >= cq->ring.entries) {
		model_reject(&d->model, "CQ %#x overflows", cqn);
		return;
	}
	if (cq->timestamps) {
		uint64_t now = clock_now();

		stl_be_p(cqe + 0x0c, now >> 16);
		stw_be_p(cqe + 0x1d, now);
	}
	produce(d, &cq->ring, cqe);
	if (cq->ring.armed)
		notify(d, cq);
}

void cq_mark_adaptive(struct mlx4 *d, uint32_t cqn)
{
	struct cq *cq = model_find(&d->model, &cq_kind, cqn);

	cq->adaptive = true;
}

static enum status sw2hw_cq(struct mlx4 *d, struct command *c)
{
	struct eq *eq = model_get(&d->model, &eq_kind, c->in[CQC_EQ]);
	uint64_t doorbell = ldq_be_p(c->in + CQC_DOORBELL);
	unsigned int uar = get24(c->in + CQC_UAR);
	struct cq *cq;

	detail(d, "flags=%#x eq=%u filled=%u", ldl_be_p(c->in + CONTEXT_FLAGS), c->in[CQC_EQ],
	       c->op_modifier);
	if (uar < RESERVED_UARS || uar >= UARS || !doorbell || doorbell % 8 ||
	    c->in[CONTEXT_LOG_SIZE] > LOG_MAX_QUEUE)
		return reject(d, BAD_PARAM, "bad UAR, doorbell record or size");
	cq = eq ? create_in(d, &cq_kind, TABLE_CQ, c->in_modifier) : NULL;
	if (!cq)
		return BAD_RESOURCE;
	model_use(cq, eq);
	cq->eq = eq;
	cq->uar = uar;
	cq->doorbell = doorbell;
	cq->timestamps = ldl_be_p(c->in + CONTEXT_FLAGS) & CQ_TIMESTAMPS;
	cq->ring.stride = cqe_size(d);
	if (!attach_buffer(d, &cq->ring, c->in)) {
		model_destroy(&d->model, cq);
		return BAD_PARAM;
	}
	if (!c->op_modifier)
		take_entries(d, &cq->ring);
	return OK;
}

static enum status hw2sw_cq(struct mlx4 *d, struct command *c)
{
	return destroy(d, &cq_kind, c->in_modifier);
}

static enum status resize_cq(struct mlx4 *d, struct cq *cq, const uint8_t *context)
{
	uint8_t last[ENTRY_SIZE] = { [ENTRY_SIZE - 1] = CQE_RESIZE };

	produce(d, &cq->ring, last);
	model_unuse(cq, cq->ring.mtt);
	if (!attach_buffer(d, &cq->ring, context))
		return BAD_PARAM;
	take_entries(d, &cq->ring);
	return OK;
}

static enum status modify_cq(struct mlx4 *d, struct command *c)
{
	struct cq *cq = model_get(&d->model, &cq_kind, c->in_modifier);

	if (!cq)
		return BAD_RESOURCE;
	if (!c->op_modifier)
		return resize_cq(d, cq, c->in);
	detail(d, "count=%u period=%u", lduw_be_p(c->in + CQC_COUNT),
	       lduw_be_p(c->in + CQC_PERIOD));
	return OK;
}

static unsigned int modify_cq_flags(struct mlx4 *d, const struct command *c)
{
	struct cq *cq = model_find(&d->model, &cq_kind, c->in_modifier);

	return cq && cq->adaptive ? BACKGROUND : 0;
}

const struct operation event_operations[] = {
	{ 0x013, "SW2HW_EQ", sw2hw_eq, INBOX },
	{ 0x014, "HW2SW_EQ", hw2sw_eq, CLOSING },
	/* The driver ignores its failure, and would wait a minute for the next completion. */
	{ 0x012, "MAP_EQ", map_eq, TEARDOWN },
	{ 0x016, "SW2HW_CQ", sw2hw_cq, INBOX },
	{ 0x017, "HW2SW_CQ", hw2sw_cq, CLOSING },
	{ 0x02c, "MODIFY_CQ", modify_cq, INBOX, modify_cq_flags },
	{},
};
