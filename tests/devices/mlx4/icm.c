// SPDX-License-Identifier: GPL-2.0-only
/*
 * ICM: the guest memory in which a PF keeps its tables of contexts and of page addresses
 * (MTT). The driver maps it piece by piece into an address space of the device's.
 */
#include "mlx4.h"

#define MAPPING_SIZE 16
#define MTT_PRESENT 1

/* Its id is its ICM address. */
struct piece {
	struct model_object object;
	struct model_pages pages;
};

static void release_piece(struct model *m, void *object)
{
	g_free(((struct piece *)object)->pages.address);
}

static const struct model_kind piece_kind = { "ICM", sizeof(struct piece),
					      .release = release_piece };

GArray *icm_pages(struct mlx4 *d, const struct command *c)
{
	g_autoptr(GArray) pages = g_array_new(false, false, sizeof(uint64_t));

	if (!c->in_modifier || c->in_modifier > MAILBOX_SIZE / MAPPING_SIZE)
		return reject(d, NULL, "%u mappings", c->in_modifier);
	for (unsigned int i = 0; i < c->in_modifier; i++) {
		uint64_t entry = ldq_be_p(c->in + i * MAPPING_SIZE + 8);
		uint64_t address = entry & ~0xfffULL, size = BIT_ULL(PAGE_SHIFT_4K + entry % 32);

		if (!address || address % size)
			return reject(d, NULL, "a mapping is not aligned to its size");
		for (uint64_t page = address; page < address + size; page += BIT(PAGE_SHIFT_4K))
			g_array_append_val(pages, page);
	}
	return g_steal_pointer(&pages);
}

static struct piece *overlapping_piece(struct mlx4 *d, uint64_t address, uint64_t size)
{
	g_autoptr(GPtrArray) pieces = model_list(&d->model, &piece_kind);

	for (unsigned int i = 0; i < pieces->len; i++) {
		struct piece *piece = pieces->pdata[i];

		if (address < piece->object.id + (piece->pages.count << PAGE_SHIFT_4K) &&
		    piece->object.id < address + size)
			return piece;
	}
	return NULL;
}

static enum status map_icm(struct mlx4 *d, struct command *c)
{
	g_autoptr(GArray) pages = icm_pages(d, c);
	uint64_t address = ldq_be_p(c->in);
	struct piece *piece;

	if (!pages)
		return BAD_PARAM;
	detail(d, "address=%#" PRIx64 " pages=%u", address, pages->len);
	if (overlapping_piece(d, address, (uint64_t)pages->len << PAGE_SHIFT_4K))
		return reject(d, BAD_PARAM, "it is mapped already");
	piece = model_create_id(&d->model, &piece_kind, address);
	piece->pages.shift = PAGE_SHIFT_4K;
	piece->pages.count = pages->len;
	piece->pages.address = (uint64_t *)g_array_free(g_steal_pointer(&pages), false);
	return OK;
}

static enum status unmap_icm(struct mlx4 *d, struct command *c)
{
	struct piece *piece = model_find(&d->model, &piece_kind, c->in_param);

	detail(d, "address=%#" PRIx64, c->in_param);
	if (piece && c->in_modifier < piece->pages.count)
		return reject(d, BAD_PARAM, "it leaves a part of the mapping");
	return destroy(d, &piece_kind, c->in_param);
}

static struct piece *piece_of(struct mlx4 *d, enum table table, uint64_t number, uint64_t *offset)
{
	struct piece *piece;
	uint64_t address;

	if (!table_entry(d, table, number, &address))
		return NULL;
	piece = overlapping_piece(d, address, 1);
	if (!piece)
		return reject(d, NULL, "no ICM is mapped at %#" PRIx64, address);
	*offset = address - piece->object.id;
	return piece;
}

bool icm_access(struct mlx4 *d, enum table table, uint64_t number, void *data, size_t size,
		bool write)
{
	uint64_t offset;
	struct piece *piece = piece_of(d, table, number, &offset);

	return piece && (write ? model_pages_write(&d->model, &piece->pages, offset, data, size) :
				 model_pages_read(&d->model, &piece->pages, offset, data, size));
}

bool hold_context(struct mlx4 *d, void *user, enum table table, uint64_t number)
{
	uint64_t offset;
	void *home;

	/* A VF's EQs are all its own. */
	if (d->vf && table == TABLE_EQ)
		return table_entry(d, table, number, &offset);
	home = d->vf ? (void *)vf_context(d, table, number) : piece_of(d, table, number, &offset);
	if (home && user)
		model_use(user, home);
	return home;
}

void *create_in(struct mlx4 *d, const struct model_kind *kind, enum table table, uint32_t number)
{
	void *object;

	if (!hold_context(d, NULL, table, number))
		return NULL;
	object = model_create_id(&d->model, kind, number);
	if (object)
		hold_context(d, object, table, number);
	return object;
}

static void *read_mtt(struct mlx4 *d, uint64_t first, size_t count, uint64_t *entries)
{
	uint64_t offset;
	struct piece *piece = piece_of(d, TABLE_MTT, first, &offset);
	size_t here;

	if (!piece)
		return NULL;
	here = MIN(count, ((piece->pages.count << PAGE_SHIFT_4K) - offset) / 8);
	if (!model_pages_read(&d->model, &piece->pages, offset, entries, here * 8) ||
	    (here < count && !read_mtt(d, first + here, count - here, entries + here)))
		return NULL;
	return piece;
}

void *hold_pages(struct mlx4 *d, void *user, uint64_t mtt, uint64_t size, struct model_pages *pages)
{
	void *home;

	if (pages->shift < PAGE_SHIFT_4K || pages->shift > 31 || mtt % 8 || size > UINT32_MAX)
		return reject(d, NULL, "bad page size, MTT offset or length");
	pages->count = DIV_ROUND_UP(pages->offset + size, BIT_ULL(pages->shift));
	pages->address = g_renew(uint64_t, pages->address, pages->count);
	home = (d->vf ? vf_read_mtt : read_mtt)(d, mtt / 8, pages->count, pages->address);
	if (!home)
		return NULL;

	for (size_t i = 0; i < pages->count; i++) {
		uint64_t entry = ldq_be_p(&pages->address[i]);

		if (entry % BIT_ULL(pages->shift) != MTT_PRESENT)
			return reject(d, NULL, "page %zu of %zu is absent or not aligned", i,
				      pages->count);
		pages->address[i] = entry - MTT_PRESENT;
	}
	model_use(user, home);
	return home;
}

const struct operation icm_operations[] = {
	{ 0xffa, "MAP_ICM", map_icm, INBOX | ONCE_RUNNING | PF_ONLY },
	{ 0xff9, "UNMAP_ICM", unmap_icm, ONCE_RUNNING | PF_ONLY | CLOSING },
	{},
};
