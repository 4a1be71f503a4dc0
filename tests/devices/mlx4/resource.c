// SPDX-License-Identifier: GPL-2.0-only
/* What a VF must ask the PF for: numbers, contexts, MTT entries, MAC indexes and counters. */
#include "mlx4.h"

enum resource {
	RES_QP,
	RES_CQ,
	RES_SRQ,
	RES_XRCD,
	RES_MPT,
	RES_MTT,
	RES_MAC,
	RES_COUNTER = 9
};
enum step {
	RESERVE,
	RESERVE_AND_MAP,
	MAP
};

#define QPN_FOR_UNICAST BIT(30)
#define MAX_MTT_ORDER 16
/* An MTT range starts at its id times this. */
#define MTT_SPACING BIT(MAX_MTT_ORDER)

struct qp_number {
	struct model_object object;
	/* Reserved for a unicast address, and never given a context. */
	bool idle;
};

struct mtt_range {
	struct model_object object;
	unsigned int order;
	uint64_t *entries;
};

struct mac {
	struct model_object object;
	uint64_t address;
	unsigned int references;
};

static void release_range(struct model *m, void *object)
{
	g_free(((struct mtt_range *)object)->entries);
}

static const struct model_kind qp_number = { "QP number", sizeof(struct qp_number), 0x1000 };
static const struct model_kind mpt_number = { "MPT number", .first_id = 0x100 };
static const struct model_kind mtt_range = { "MTT range", sizeof(struct mtt_range), 1,
					     .release = release_range };
static const struct model_kind mac_kind = { "MAC index", sizeof(struct mac), 1 };
static const struct model_kind xrcd_kind = { "XRC domain", .first_id = 1 };
static const struct model_kind counter_kind = { "counter" };

static const struct model_kind contexts[TABLES] = {
	[TABLE_QP] = { "QP context" },
	[TABLE_CQ] = { "CQ context", .first_id = 0x80 },
	[TABLE_SRQ] = { "SRQ context", .first_id = 0x40 },
	[TABLE_MPT] = { "MPT context", sizeof(struct vf_mpt) },
};

struct model_object *vf_context(struct mlx4 *d, enum table table, uint64_t number)
{
	return model_get(&d->model, &contexts[table], number);
}

bool vf_has_counter(struct mlx4 *d, unsigned int index)
{
	return model_get(&d->model, &counter_kind, index);
}

static struct mtt_range *range_of(struct mlx4 *d, uint64_t first, size_t count)
{
	struct mtt_range *range = model_get(&d->model, &mtt_range, first / MTT_SPACING);

	if (range && first % MTT_SPACING + count > BIT(range->order))
		return reject(d, NULL, "%zu MTT entries run past their range", count);
	return range;
}

void *vf_read_mtt(struct mlx4 *d, uint64_t first, size_t count, uint64_t *entries)
{
	struct mtt_range *range = range_of(d, first, count);

	if (range)
		memcpy(entries, range->entries + first % MTT_SPACING, count * sizeof(*entries));
	return range;
}

static enum status write_mtt(struct mlx4 *d, struct command *c)
{
	uint64_t first = ldq_be_p(c->in);
	struct mtt_range *range = range_of(d, first, c->in_modifier);

	if (!range || c->in_modifier > MAILBOX_SIZE / 8 - 2)
		return BAD_PARAM;
	memcpy(range->entries + first % MTT_SPACING, c->in + 16, c->in_modifier * 8);
	return OK;
}

/* How many follow the first depends on how contiguous a buffer's pages happen to be. */
static unsigned int write_mtt_flags(struct mlx4 *d, const struct command *c)
{
	return ldq_be_p(c->in) % MTT_SPACING ? BACKGROUND : 0;
}

static enum status hand_out(struct mlx4 *d, struct command *c, const struct model_kind *kind)
{
	c->out_param = ((struct model_object *)model_create(&d->model, kind))->id;
	return OK;
}

static enum status reserve_qps(struct mlx4 *d, struct command *c)
{
	uint32_t count = extract64(c->in_param, 0, 24), align = c->in_param >> 32;
	uint32_t base = qp_number.first_id;

	detail(d, "count=%u align=%u", count, align);
	if (!count || !is_power_of_2(align) || MAX(count, align) > qp_number.first_id)
		return reject(d, BAD_PARAM, "bad count or alignment");
	for (uint32_t qpn = base; qpn < base + count; qpn++)
		if (model_find(&d->model, &qp_number, qpn))
			base = ROUND_UP(qpn + 1, align);
	for (uint32_t qpn = base; qpn < base + count; qpn++) {
		struct qp_number *number = model_create_id(&d->model, &qp_number, qpn);

		number->idle = c->in_param & QPN_FOR_UNICAST;
	}
	d->s.released_qpn = 0;
	c->out_param = base;
	return OK;
}

/*
 * With one receive ring, mlx4_en forgets the number that it reserved for the port's address,
 * and releases the ring's a second time. The in-box driver does too, so this
 * is refused as a PF refuses it, but fails no test.
 */
static enum status refuse_second_release(struct mlx4 *d)
{
	g_autoptr(GPtrArray) numbers = model_list(&d->model, &qp_number);

	for (unsigned int i = 0; i < numbers->len; i++) {
		if (((struct qp_number *)numbers->pdata[i])->idle) {
			model_note(&d->model, "mlx4_en released the wrong QP number");
			model_destroy(&d->model, numbers->pdata[i]);
			return BAD_RESOURCE;
		}
	}
	return reject(d, BAD_RESOURCE, "a QP number was released twice");
}

static enum status release_qps(struct mlx4 *d, struct command *c)
{
	uint32_t base = extract64(c->in_param, 0, 23), count = c->in_param >> 32;
	enum status status = OK;

	detail(d, "count=%u", count);
	if (base == d->s.released_qpn && count == 1)
		return refuse_second_release(d);
	d->s.released_qpn = base;
	for (uint32_t i = 0; i < count && !status; i++)
		status = destroy(d, &qp_number, base + i);
	return status;
}

static enum status map_context(struct mlx4 *d, enum table table, uint32_t id, void *number)
{
	void *context = number ? model_create_id(&d->model, &contexts[table], id) : NULL;

	if (!context)
		return BAD_RESOURCE;
	model_use(context, number);
	return OK;
}

static enum status map_qp(struct mlx4 *d, struct command *c)
{
	uint32_t qpn = extract64(c->in_param, 0, 23);
	struct qp_number *number;

	if (vf_qp_is_special(qpn))
		return model_create_id(&d->model, &contexts[TABLE_QP], qpn) ? OK : BAD_RESOURCE;
	number = model_get(&d->model, &qp_number, qpn);
	if (number)
		number->idle = false;
	return map_context(d, TABLE_QP, qpn, number);
}

static enum status map_mpt(struct mlx4 *d, struct command *c)
{
	return map_context(d, TABLE_MPT, c->in_param,
			   model_get(&d->model, &mpt_number, c->in_param));
}

static enum status allocate_mtt(struct mlx4 *d, struct command *c)
{
	struct mtt_range *range;

	if (c->in_param > MAX_MTT_ORDER)
		return EXCEED_LIMIT;
	range = model_create(&d->model, &mtt_range);
	range->order = c->in_param;
	range->entries = g_new0(uint64_t, BIT(range->order));
	c->out_param = range->object.id * MTT_SPACING;
	return OK;
}

static enum status free_mtt(struct mlx4 *d, struct command *c)
{
	uint32_t first = c->in_param, order = c->in_param >> 32;
	struct mtt_range *range = model_find(&d->model, &mtt_range, first / MTT_SPACING);

	if (range && (first % MTT_SPACING || order != range->order))
		return reject(d, BAD_PARAM, "that is not the MTT range that was allocated");
	return destroy(d, &mtt_range, first / MTT_SPACING);
}

static struct mac *find_mac(struct mlx4 *d, uint64_t address)
{
	g_autoptr(GPtrArray) macs = model_list(&d->model, &mac_kind);

	for (unsigned int i = 0; i < macs->len; i++) {
		struct mac *mac = macs->pdata[i];

		if (mac->references && mac->address == address)
			return mac;
	}
	return NULL;
}

static enum status register_mac(struct mlx4 *d, struct command *c)
{
	struct mac *mac = find_mac(d, c->in_param) ?: model_create(&d->model, &mac_kind);

	detail(d, "address=%012" PRIx64, c->in_param);
	if (mac->object.id >= MACS) {
		model_destroy(&d->model, mac);
		return EXCEED_LIMIT;
	}
	mac->address = c->in_param;
	mac->references++;
	d->s.mac_valid[mac->object.id] = true;
	c->out_param = mac->object.id;
	return OK;
}

static enum status unregister_mac(struct mlx4 *d, struct command *c)
{
	struct mac *mac = find_mac(d, c->in_param);

	detail(d, "address=%012" PRIx64, c->in_param);
	if (!mac)
		return reject(d, BAD_PARAM, "that MAC is not registered");
	if (--mac->references)
		return OK;
	d->s.mac_valid[mac->object.id] = false;
	return destroy(d, &mac_kind, mac->object.id);
}

static const struct claim {
	enum resource resource;
	enum step step;
	const struct model_kind *kind;
	/* Optional, where more happens than handing out and destroying an object. */
	enum status (*allocate)(struct mlx4 *d, struct command *c);
	enum status (*free)(struct mlx4 *d, struct command *c);
} claims[] = {
	{ RES_QP, RESERVE, &qp_number, reserve_qps, release_qps },
	{ RES_QP, MAP, &contexts[TABLE_QP], map_qp },
	{ RES_CQ, RESERVE_AND_MAP, &contexts[TABLE_CQ] },
	{ RES_SRQ, RESERVE_AND_MAP, &contexts[TABLE_SRQ] },
	{ RES_XRCD, RESERVE, &xrcd_kind },
	{ RES_MPT, RESERVE, &mpt_number },
	{ RES_MPT, MAP, &contexts[TABLE_MPT], map_mpt },
	{ RES_MTT, RESERVE_AND_MAP, &mtt_range, allocate_mtt, free_mtt },
	{ RES_MAC, RESERVE_AND_MAP, &mac_kind, register_mac, unregister_mac },
	{ RES_COUNTER, RESERVE, &counter_kind },
};

static const struct claim *find_claim(struct mlx4 *d, const struct command *c)
{
	for (size_t i = 0; i < ARRAY_SIZE(claims); i++) {
		if (claims[i].resource == (c->in_modifier & 0xff) &&
		    claims[i].step == c->op_modifier) {
			detail(d, "%s", claims[i].kind->name);
			return &claims[i];
		}
	}
	return reject(d, NULL, "no resource %#x with step %u", c->in_modifier, c->op_modifier);
}

static enum status alloc_res(struct mlx4 *d, struct command *c)
{
	const struct claim *claim = find_claim(d, c);

	if (!claim)
		return BAD_PARAM;
	return claim->allocate ? claim->allocate(d, c) : hand_out(d, c, claim->kind);
}

static enum status free_res(struct mlx4 *d, struct command *c)
{
	const struct claim *claim = find_claim(d, c);

	if (!claim)
		return BAD_PARAM;
	/* The next bit marks the number of an XRC target QP. */
	return claim->free ? claim->free(d, c) :
			     destroy(d, claim->kind, extract64(c->in_param, 0, 23));
}

const struct operation resource_operations[] = {
	{ 0xf00, "ALLOC_RES", alloc_res, VF_ONLY },
	{ 0xf01, "FREE_RES", free_res, VF_ONLY | TEARDOWN },
	{ 0x011, "WRITE_MTT", write_mtt, INBOX | VF_ONLY, write_mtt_flags },
	{},
};
