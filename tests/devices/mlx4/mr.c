// SPDX-License-Identifier: GPL-2.0-only
/* Memory regions and windows: the entries of the memory protection table (MPT). */
#include "mlx4.h"

enum {
	MPT_FLAGS = 0x00,
	MPT_KEY = 0x08,
	MPT_PD = 0x0c,
	MPT_START = 0x10,
	MPT_LENGTH = 0x18,
	MPT_MTT = 0x2c,
	MPT_MTT_COUNT = 0x34,
	MPT_PAGE_SHIFT = 0x38,
};

#define MPT_REGION BIT(8)
#define MPT_PHYSICAL BIT(9)
#define MPT_LOCAL_WRITE BIT(11)
#define MPT_FAST BIT(27)
#define PD_MASK 0x1ffff
/* The entry's first byte. */
#define MPT_OWNED_BY_DRIVER 0xf0
#define MPT_OWNED_BY_DEVICE 0x00

struct mr {
	struct model_object object;
	uint8_t entry[MPT_SIZE];
};

static const struct model_kind mr_kind = { "MPT", sizeof(struct mr) };

static bool check_translation(struct mlx4 *d, struct mr *mr)
{
	uint32_t flags = ldl_be_p(mr->entry + MPT_FLAGS);
	uint64_t mtt = ldq_be_p(mr->entry + MPT_MTT), length = ldq_be_p(mr->entry + MPT_LENGTH);
	struct model_pages pages = { .shift = ldl_be_p(mr->entry + MPT_PAGE_SHIFT) };
	bool ok;

	if (ldl_be_p(mr->entry + MPT_PD) & MPT_FAST) {
		detail(d, "fast pages=%u", ldl_be_p(mr->entry + MPT_MTT_COUNT));
		return true;
	}
	if (!(flags & MPT_REGION) || (flags & MPT_PHYSICAL))
		return true;
	detail(d, "length=%#" PRIx64, length);
	pages.offset = ldq_be_p(mr->entry + MPT_START) % BIT_ULL(pages.shift % 64);
	ok = hold_pages(d, mr, mtt, length, &pages);
	g_free(pages.address);
	return ok;
}

static enum status enable(struct mlx4 *d, uint32_t index, const uint8_t *entry)
{
	struct mr *mr;

	detail(d, "flags=%#x", get24(entry + MPT_FLAGS));
	if ((ldl_be_p(entry + MPT_KEY) & 0x7ffff) != index)
		return reject(d, BAD_PARAM, "the key is not that of MPT %#x", index);
	mr = create_in(d, &mr_kind, TABLE_MPT, index);
	if (!mr)
		return BAD_RESOURCE;
	memcpy(mr->entry, entry, MPT_SIZE);
	if (check_translation(d, mr))
		return OK;
	model_destroy(&d->model, mr);
	return BAD_PARAM;
}

static enum status sw2hw_mpt(struct mlx4 *d, struct command *c)
{
	return enable(d, c->in_modifier, c->in);
}

/* The driver may go on to edit the entry where it lies, to register the MR anew. */
static enum status hw2sw_mpt(struct mlx4 *d, struct command *c)
{
	struct mr *mr = model_find(&d->model, &mr_kind, c->in_modifier);

	if (mr) {
		struct vf_mpt *home =
			d->vf ? (void *)vf_context(d, TABLE_MPT, mr->object.id) : NULL;

		mr->entry[0] = MPT_OWNED_BY_DRIVER;
		if (home)
			memcpy(home->entry, mr->entry, MPT_SIZE);
		else if (!d->vf)
			icm_access(d, TABLE_MPT, mr->object.id, mr->entry, MPT_SIZE, true);
		d->s.returned_mpt = mr->object.id;
	}
	return destroy(d, &mr_kind, c->in_modifier);
}

static enum status query_mpt(struct mlx4 *d, struct command *c)
{
	struct vf_mpt *home = (void *)vf_context(d, TABLE_MPT, c->in_modifier);

	if (!home)
		return BAD_RESOURCE;
	memcpy(c->out, home->entry, MPT_SIZE);
	return OK;
}

static enum status sync_tpt(struct mlx4 *d, struct command *c)
{
	uint8_t entry[MPT_SIZE];

	if (!icm_access(d, TABLE_MPT, d->s.returned_mpt, entry, MPT_SIZE, false))
		return INTERNAL_ERROR;
	if (entry[0] != MPT_OWNED_BY_DEVICE)
		return reject(d, BAD_PARAM, "no MPT was handed to the device");
	return enable(d, d->s.returned_mpt, entry);
}

bool mr_allows(struct mlx4 *d, uint32_t lkey, uint32_t pd, bool write)
{
	struct mr *mr = model_get(&d->model, &mr_kind, lkey >> 8);
	uint32_t needed = MPT_REGION | MPT_PHYSICAL | (write ? MPT_LOCAL_WRITE : 0);

	if (mr && ((ldl_be_p(mr->entry + MPT_FLAGS) & needed) != needed ||
		   ((ldl_be_p(mr->entry + MPT_PD) ^ pd) & PD_MASK)))
		return reject(d, false, "lkey %#x is no DMA MR that allows this to the QP", lkey);
	return mr;
}

const struct operation mr_operations[] = {
	{ 0x00d, "SW2HW_MPT", sw2hw_mpt, INBOX },
	{ 0x00f, "HW2SW_MPT", hw2sw_mpt, CLOSING },
	{ 0x00e, "QUERY_MPT", query_mpt, OUTBOX | VF_ONLY },
	{ 0x02f, "SYNC_TPT", sync_tpt, PF_ONLY | CLOSING },
	{},
};
