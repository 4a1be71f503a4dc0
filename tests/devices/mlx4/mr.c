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
#define MPT_BIND BIT(15)
#define MPT_MAY_INVALIDATE BIT(24)
#define MPT_INDEX 0x7ffff
/* From here the flags have the five rights in the transport's order, as a request has from 27. */
#define MPT_RIGHTS 10
#define REQUEST_RIGHTS 27
#define BIND_ZERO_BASED BIT(30)
#define BIND_TYPE_2 BIT(31)
/* The entry's first byte. */
#define MPT_OWNED_BY_DRIVER 0xf0
#define MPT_OWNED_BY_DEVICE 0x00
#define MPT_FREE 0x30

struct mr {
	struct model_object object;
	uint8_t entry[MPT_SIZE];
	/* Work requests change these. */
	uint32_t key;
	struct rdma_region region;
	struct model_pages pages;
	/* For a window, the key and the address that it starts at. */
	uint32_t parent;
	uint64_t parent_address;
	/* A fast memory region: the driver edits its entry where it lies, while the device has it. */
	bool shared;
};

static void release_mr(struct model *m, void *object)
{
	g_free(((struct mr *)object)->pages.address);
}

static const struct model_kind mr_kind = { "MPT", sizeof(struct mr), .release = release_mr };

static uint32_t flags_of(const struct mr *mr)
{
	return ldl_be_p(mr->entry + MPT_FLAGS);
}

static bool check_translation(struct mlx4 *d, struct mr *mr)
{
	uint32_t flags = ldl_be_p(mr->entry + MPT_FLAGS);
	uint64_t mtt = ldq_be_p(mr->entry + MPT_MTT), length = ldq_be_p(mr->entry + MPT_LENGTH);

	if (ldl_be_p(mr->entry + MPT_PD) & MPT_FAST) {
		detail(d, "fast pages=%u", ldl_be_p(mr->entry + MPT_MTT_COUNT));
		return true;
	}
	if (!(flags & MPT_REGION) || (flags & MPT_PHYSICAL))
		return true;
	detail(d, "length=%#" PRIx64, length);
	mr->shared = !length && !d->vf;
	if (mr->shared)
		return icm_access(d, TABLE_MPT, mr->object.id, mr->entry, MPT_SIZE, true);
	mr->pages.shift = ldl_be_p(mr->entry + MPT_PAGE_SHIFT);
	mr->pages.offset = mr->region.start % BIT_ULL(mr->pages.shift % 64);
	return hold_pages(d, mr, mtt, length, &mr->pages);
}

static enum status enable(struct mlx4 *d, uint32_t index, const uint8_t *entry)
{
	struct mr *mr;

	detail(d, "flags=%#x", get24(entry + MPT_FLAGS));
	if ((ldl_be_p(entry + MPT_KEY) & MPT_INDEX) != index)
		return reject(d, BAD_PARAM, "the key is not that of MPT %#x", index);
	mr = create_in(d, &mr_kind, TABLE_MPT, index);
	if (!mr)
		return BAD_RESOURCE;
	memcpy(mr->entry, entry, MPT_SIZE);
	mr->key = rol32(ldl_be_p(entry + MPT_KEY), 8);
	mr->region = (struct rdma_region){
		.valid = flags_of(mr) & MPT_REGION && (entry[0] & MPT_OWNED_BY_DRIVER) != MPT_FREE,
		.pd = ldl_be_p(entry + MPT_PD) & PD_MASK,
		.rights = extract32(flags_of(mr), MPT_RIGHTS, 5),
		.start = ldq_be_p(entry + MPT_START),
		.length = ldq_be_p(entry + MPT_LENGTH),
	};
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
	g_autoptr(GPtrArray) all = model_list(&d->model, &mr_kind);
	uint8_t entry[MPT_SIZE];

	/* Nothing of such an entry is cached, so there is nothing to forget. */
	for (size_t i = 0; i < all->len; i++)
		if (((struct mr *)all->pdata[i])->shared)
			return OK;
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

static void read_shared(struct mlx4 *d, struct mr *mr)
{
	void *home;

	icm_access(d, TABLE_MPT, mr->object.id, mr->entry, MPT_SIZE, false);
	mr->key = rol32(ldl_be_p(mr->entry + MPT_KEY), 8);
	mr->region.start = ldq_be_p(mr->entry + MPT_START);
	mr->region.length = ldq_be_p(mr->entry + MPT_LENGTH);
	mr->region.valid = mr->entry[0] == MPT_OWNED_BY_DEVICE && mr->region.length;
	mr->pages.shift = ldl_be_p(mr->entry + MPT_PAGE_SHIFT);
	if (!mr->region.valid)
		return;
	home = hold_pages(d, mr, ldq_be_p(mr->entry + MPT_MTT), mr->region.length, &mr->pages);
	if (home)
		model_unuse(mr, home);
}

/* Without @exact the key's own byte may differ, since a request is about to change it. */
static struct mr *find_key(struct mlx4 *d, uint32_t key, bool exact)
{
	struct mr *mr = model_find(&d->model, &mr_kind, key >> 8 & MPT_INDEX);

	if (mr && mr->shared)
		read_shared(d, mr);
	return mr && (!exact || mr->key == key) ? mr : NULL;
}

bool mr_describe(struct mlx4 *d, uint32_t key, struct rdma_region *region)
{
	const struct mr *mr = find_key(d, key, true);

	if (mr)
		*region = mr->region;
	return mr;
}

bool mr_move(struct mlx4 *d, const struct rdma_access *access)
{
	const struct mr *mr = find_key(d, access->key, true);
	bool write = rdma_writes(access->right);
	uint64_t address = access->address;

	if (mr && !(flags_of(mr) & MPT_REGION)) {
		address += mr->parent_address - mr->region.start;
		mr = find_key(d, mr->parent, true);
	}
	if (access->key != RESERVED_LKEY && !mr)
		return false;
	if (mr && !(flags_of(mr) & MPT_PHYSICAL))
		return model_pages_move(&d->model, &mr->pages, address - mr->region.start,
					access->data, access->size, write);
	return write ? model_dma_write(&d->model, address, access->data, access->size) :
		       model_dma_read(&d->model, address, access->data, access->size);
}

/* Only the kernel does this, so a bad request is rejected. */
bool mr_register(struct mlx4 *d, uint32_t pd, const uint8_t *segment)
{
	struct mr *mr = find_key(d, ldl_be_p(segment + 4), false);
	uint64_t start = ldq_be_p(segment + 16), length = ldq_be_p(segment + 24);
	unsigned int shift = ldl_be_p(segment + 36) % 32;
	size_t count = DIV_ROUND_UP(start % BIT_ULL(shift) + length, BIT_ULL(shift));
	uint64_t *list;

	if (!mr || !(ldl_be_p(mr->entry + MPT_PD) & MPT_FAST) || mr->region.valid ||
	    mr->region.pd != pd || count > (uint32_t)ldl_be_p(mr->entry + MPT_MTT_COUNT))
		return reject(d, false, "no free key of the QP's PD that has room for %zu pages",
			      count);
	list = g_renew(uint64_t, mr->pages.address, count);
	mr->pages = (struct model_pages){ list, count, shift, start % BIT_ULL(shift) };
	if (!model_dma_read(&d->model, ldq_be_p(segment + 8), list, count * sizeof(*list)))
		return false;
	for (size_t i = 0; i < count; i++)
		list[i] = ldq_be_p(list + i) & ~1ULL;
	mr->key = ldl_be_p(segment + 4);
	mr->region = (struct rdma_region){ true,  false,
					   pd,	  (uint32_t)ldl_be_p(segment) >> REQUEST_RIGHTS,
					   start, length };
	return true;
}

bool mr_bind(struct mlx4 *d, uint32_t pd, const uint8_t *segment)
{
	uint32_t flags = ldl_be_p(segment + 4),
		 rights = (uint32_t)ldl_be_p(segment) >> REQUEST_RIGHTS;
	struct mr *window = find_key(d, ldl_be_p(segment + 8), false);
	const struct mr *parent = find_key(d, ldl_be_p(segment + 12), true);
	uint64_t address = ldq_be_p(segment + 16), length = ldq_be_p(segment + 24);
	bool writes = rights & (RDMA_REMOTE_WRITE | RDMA_ATOMIC);

	if (!window || flags_of(window) & MPT_REGION || window->region.pd != pd ||
	    (flags & BIND_TYPE_2 && window->region.valid))
		return false;
	if (length && (!parent || !(flags_of(parent) & MPT_BIND) ||
		       rdma_region_check(&parent->region, pd, address, length,
					 writes ? RDMA_LOCAL_WRITE : RDMA_LOCAL_READ)))
		return false;
	window->key = ldl_be_p(segment + 8);
	window->parent = length ? parent->key : 0;
	window->parent_address = address;
	window->region = (struct rdma_region){
		length, false, pd, rights, flags & BIND_ZERO_BASED ? 0 : address, length
	};
	return true;
}

bool mr_invalidate(struct mlx4 *d, uint32_t pd, uint32_t key)
{
	struct mr *mr = find_key(d, key, false);

	if (!mr || mr->region.pd != pd || !(ldl_be_p(mr->entry + MPT_PD) & MPT_MAY_INVALIDATE) ||
	    (mr->region.valid && mr->key != key))
		return false;
	mr->region.valid = false;
	return true;
}

const struct operation mr_operations[] = {
	{ 0x00d, "SW2HW_MPT", sw2hw_mpt, INBOX },
	{ 0x00f, "HW2SW_MPT", hw2sw_mpt, CLOSING },
	{ 0x00e, "QUERY_MPT", query_mpt, OUTBOX | VF_ONLY },
	{ 0x02f, "SYNC_TPT", sync_tpt, PF_ONLY | CLOSING },
	{},
};
