// SPDX-License-Identifier: GPL-2.0-only
/* Memory keys: making them, changing them by UMR, and every access through them. */
#include "hca.h"

enum {
	OCTWORD = 16,
	MTT_READ = 1,
	MTT_WRITE = 2,
	TERMINATE_KEY = 0x100,
	MAX_OCTWORDS = 1 << 24,
};

struct mkey {
	struct model_object object;
	u8 context[SIZE(mkc)];
	/* Made at first use: the driver's cache holds thousands of keys, some of them large. */
	u8 *translations;
	void *pd;
};

static void release_mkey(struct model *m G_GNUC_UNUSED, void *object)
{
	g_free(((struct mkey *)object)->translations);
}

const struct model_kind mkey_kind = {
	.name = "mkey", .size = sizeof(struct mkey), .first_id = 0x10, .release = release_mkey
};
static const struct model_kind umem_kind = { .name = "umem", .first_id = 1 };

static unsigned int access_mode(const u8 *context)
{
	return GET(mkc, context, access_mode_4_2) << 2 | GET(mkc, context, access_mode_1_0);
}

/* NULL if the range lies outside the key's table. */
static u8 *translations_at(struct mkey *mkey, uint64_t offset, uint64_t size)
{
	uint64_t total = (uint64_t)GET(mkc, mkey->context, translations_octword_size) * OCTWORD;

	if (offset > total || size > total - offset)
		return NULL;
	if (!mkey->translations)
		mkey->translations = g_malloc0(total + 1);
	return mkey->translations + offset;
}

static void create_mkey(struct call *call)
{
	const u8 *context = AT(create_mkey_in, call->in, memory_key_mkey_entry);
	const u8 *list = AT(create_mkey_in, call->in, klm_pas_mtt);
	size_t room = GET(mkc, context, translations_octword_size);
	size_t given = GET(create_mkey_in, call->in, translations_octword_actual_size);
	/* Older drivers leave a cached key's PD to the UMR that puts it to use. */
	bool no_pd = GET(mkc, context, free) && !GET(mkc, context, pd);
	void *pd = no_pd ? NULL : call_hold(call, &pd_kind, GET(mkc, context, pd));
	struct mkey *mkey;

	/* The size of the table depends on how contiguous the memory is. */
	call_detail(call, "flags", context, 4);
	model_detail(call->model, "pd=%u length=%" PRIu64, GET(mkc, context, pd),
		     GET64(mkc, context, len));
	REQUIRE(call, access_mode(context) <= MLX5_MKC_ACCESS_MODE_KSM);
	REQUIRE(call, given <= room && room <= MAX_OCTWORDS);
	call_has(call, list, given * OCTWORD);
	mkey = call_create(call);
	if (!mkey)
		return;
	memcpy(mkey->context, context, SIZE(mkc));
	mkey->pd = pd;
	if (given)
		memcpy(translations_at(mkey, 0, given * OCTWORD), list, given * OCTWORD);
}

/* With as much of the table as fits: the driver follows a page fault through an indirect key by it. */
static void query_mkey(struct call *call)
{
	struct mkey *mkey = call_object(call);
	u8 *list = AT(query_mkey_out, call->out, bsf0_klm0_pas_mtt0_1);
	size_t head = list - call->out, size;

	if (!mkey)
		return;
	memcpy(AT(query_mkey_out, call->out, memory_key_mkey_entry), mkey->context, SIZE(mkc));
	size = MIN(MAX(call->out_size, head) - head,
		   (size_t)GET(mkc, mkey->context, translations_octword_size) * OCTWORD);
	memcpy(list, translations_at(mkey, 0, size), size);
}

static void query_special_keys(struct call *call)
{
	SET(query_special_contexts_out, call->out, terminate_scatter_list_mkey, TERMINATE_KEY);
	SET(query_special_contexts_out, call->out, null_mkey, call->hca->implicit ? NULL_KEY : 0);
}

static void create_umem(struct call *call)
{
	const u8 *umem = AT(create_umem_in, call->in, umem);
	uint64_t count = GET64(umem, umem, num_of_mtt);

	REQUIRE(call, count && count <= MAX_OCTWORDS);
	call_has(call, AT(umem, umem, mtt), count * 8);
	call_hold(call, &uctx_kind, GET(create_umem_in, call->in, uid));
	call_create(call);
}

static struct mkey *find_key(struct hca *hca, uint32_t key)
{
	struct mkey *mkey = model_find(&hca->model, &mkey_kind, key >> 8);

	return mkey && GET(mkc, mkey->context, mkey_7_0) == (key & 0xff) ? mkey : NULL;
}

bool mkey_describe(struct hca *hca, uint32_t key, struct rdma_region *region)
{
	const struct mkey *mkey = find_key(hca, key);
	const u8 *context = mkey ? mkey->context : NULL;

	if (!mkey)
		return false;
	*region = (struct rdma_region){
		.valid = !GET(mkc, context, free),
		.unbounded = GET(mkc, context, length64),
		.pd = GET(mkc, context, pd),
		.rights = GET(mkc, context, lr) * RDMA_LOCAL_READ |
			  GET(mkc, context, lw) * RDMA_LOCAL_WRITE |
			  GET(mkc, context, rr) * RDMA_REMOTE_READ |
			  GET(mkc, context, rw) * RDMA_REMOTE_WRITE |
			  GET(mkc, context, a) * RDMA_ATOMIC,
		.start = GET64(mkc, context, start_addr),
		.length = GET64(mkc, context, len),
	};
	return true;
}

bool mkey_invalidate(struct hca *hca, uint32_t pd, uint32_t key)
{
	struct mkey *mkey = find_key(hca, key);

	if (!mkey || GET(mkc, mkey->context, pd) != pd || !GET(mkc, mkey->context, en_rinval))
		return false;
	SET(mkc, mkey->context, free, 1);
	return true;
}

const char mkey_page_absent[] = "the page is not present";

struct move {
	struct hca *hca;
	bool write;
	/* NULL only to see whether the pages are there. */
	u8 *data;
	unsigned int depth;
};

/* Each of these returns why it failed, or NULL. */
static const char *move_by_key(struct move *move, uint32_t key, uint64_t address, size_t size);

static const char *move_physical(struct move *move, uint64_t address, size_t size)
{
	struct model *m = &move->hca->model;
	u8 *data = move->data;

	if (!data)
		return NULL;
	move->data += size;
	return (move->write ? model_dma_write(m, address, data, size) :
			      model_dma_read(m, address, data, size)) ?
		       NULL :
		       "no memory there";
}

/* The entries are pages' addresses, or for KSM places in other keys. */
static const char *move_by_pages(struct move *move, struct mkey *mkey, uint64_t address,
				 size_t size)
{
	uint64_t page_size = 1ULL << GET(mkc, mkey->context, log_page_size);
	uint64_t offset = address - ROUND_DOWN(GET64(mkc, mkey->context, start_addr), page_size);
	bool keyed = access_mode(mkey->context) == MLX5_MKC_ACCESS_MODE_KSM;
	size_t entry_size = keyed ? OCTWORD : 8;
	const char *error = NULL;

	while (size && !error) {
		const u8 *entry =
			translations_at(mkey, offset / page_size * entry_size, entry_size);
		size_t within = offset % page_size, part = MIN(size, page_size - within);

		if (entry && keyed)
			error = move_by_key(move, ldl_be_p(entry + 4), ldq_be_p(entry + 8) + within,
					    part);
		else if (entry && ldq_be_p(entry) & (move->write ? MTT_WRITE : MTT_READ))
			error = move_physical(move, ROUND_DOWN(ldq_be_p(entry), page_size) + within,
					      part);
		else
			error = mkey_page_absent;
		offset += part;
		size -= part;
	}
	return error;
}

/* The entries are ranges of other keys, as for a window. */
static const char *move_by_list(struct move *move, struct mkey *mkey, uint64_t address, size_t size)
{
	uint64_t offset = address - GET64(mkc, mkey->context, start_addr);
	const char *error = NULL;

	for (uint64_t at = 0; size && !error; at += OCTWORD) {
		const u8 *entry = translations_at(mkey, at, OCTWORD);
		uint32_t length = entry ? ldl_be_p(entry) : 0;
		size_t skipped = MIN(offset, length), part = MIN(size, length - skipped);

		if (!entry)
			return "beyond the key's list";
		if (part)
			error = move_by_key(move, ldl_be_p(entry + 4),
					    ldq_be_p(entry + 8) + skipped, part);
		offset -= skipped;
		size -= part;
	}
	return error;
}

static const char *move_by_key(struct move *move, uint32_t key, uint64_t address, size_t size)
{
	struct mkey *mkey = find_key(move->hca, key);
	struct rdma_region region;
	const char *error;

	if (key == NULL_KEY)
		return mkey_page_absent;
	if (!mkey_describe(move->hca, key, &region) || move->depth == MAX_INDIRECTION)
		return "no such key, or too many behind each other";
	/* The first key's rights count. Each has its own bounds. */
	error = rdma_region_check(&region, region.pd, address, size, region.rights);
	if (error)
		return error;
	if (access_mode(mkey->context) == MLX5_MKC_ACCESS_MODE_PA)
		return move_physical(move, address, size);
	move->depth++;
	error = access_mode(mkey->context) == MLX5_MKC_ACCESS_MODE_KLMS ?
			move_by_list(move, mkey, address, size) :
			move_by_pages(move, mkey, address, size);
	move->depth--;
	return error;
}

const char *mkey_move(struct hca *hca, uint32_t key, uint64_t address, u8 *data, size_t size,
		      bool write)
{
	return move_by_key(&(struct move){ hca, write, data }, key, address, size);
}

bool mkey_access(struct hca *hca, uint32_t pd, uint32_t key, uint64_t address, void *data,
		 size_t size, enum rdma_right right)
{
	const char *error = "no such key";
	struct rdma_region region;

	if (mkey_describe(hca, key, &region))
		error = rdma_region_check(&region, pd == ANY_PD ? region.pd : pd, address, size, right) ?:
				mkey_move(hca, key, address, data, size, rdma_writes(right));
	if (error)
		model_reject(&hca->model, "%zu bytes at 0x%" PRIx64 " with key 0x%x: %s", size,
			     address, key, error);
	return !error;
}

enum {
	UMR_FLAGS = 0,
	UMR_OCTWORDS = 4,
	UMR_OFFSET = 6,
	UMR_MASK = 8,
	UMR_OFFSET_HIGH = 16,
	UMR_CONTEXT = 48,
	UMR_DATA = 112,

	UMR_HAS_OFFSET = 1 << 4,
	UMR_MUST_BE_FREE = 1 << 5,
	UMR_MUST_BE_IN_USE = 1 << 6,
	UMR_INLINE = 1 << 7,
};

static const char *load_translations(struct hca *hca, uint32_t pd, struct mkey *mkey, const u8 *wqe,
				     size_t wqe_size)
{
	size_t size = lduw_be_p(wqe + UMR_OCTWORDS) * OCTWORD;
	const u8 *data = wqe + UMR_DATA;
	g_autofree u8 *list = g_malloc(size);
	uint64_t offset = 0, room;

	if (!size)
		return NULL;
	if (wqe_size < UMR_DATA + (wqe[UMR_FLAGS] & UMR_INLINE ? size : OCTWORD))
		return "the request is cut short";
	if (wqe[UMR_FLAGS] & UMR_INLINE)
		memcpy(list, data, size);
	else if (!mkey_access(hca, pd, ldl_be_p(data + 4), ldq_be_p(data + 8), list, size,
			      RDMA_LOCAL_READ))
		return "its list cannot be read";

	if (wqe[UMR_FLAGS] & UMR_HAS_OFFSET)
		offset = ((uint64_t)(uint32_t)ldl_be_p(wqe + UMR_OFFSET_HIGH) << 16 |
			  lduw_be_p(wqe + UMR_OFFSET)) *
			 OCTWORD;
	/* Lists are padded to 64 bytes, and tables need not be. */
	room = (uint64_t)GET(mkc, mkey->context, translations_octword_size) * OCTWORD;
	if (offset >= room || offset + size > ROUND_UP(room, 64))
		return "its list does not fit the key";
	size = MIN(size, room - offset);
	memcpy(translations_at(mkey, offset, size), list, size);
	return NULL;
}

static const char *update(struct hca *hca, uint32_t pd, struct mkey *mkey, const u8 *wqe,
			  size_t size)
{
	enum {
		MASK_PAGE_SIZE = 1,
		MASK_PD = 7,
		MASK_FREE = 29
	};
	static const struct {
		unsigned int bit;
		struct field field;
	} fields[] = {
		{ 0, FIELD_INIT(mkc, len) },
		{ 0, FIELD_INIT(mkc, length64) },
		{ MASK_PAGE_SIZE, FIELD_INIT(mkc, log_page_size) },
		{ 6, FIELD_INIT(mkc, start_addr) },
		{ MASK_PD, FIELD_INIT(mkc, pd) },
		{ 8, FIELD_INIT(mkc, en_rinval) },
		{ 13, FIELD_INIT(mkc, mkey_7_0) },
		{ 17, FIELD_INIT(mkc, lr) },
		{ 18, FIELD_INIT(mkc, lw) },
		{ 19, FIELD_INIT(mkc, rr) },
		{ 20, FIELD_INIT(mkc, rw) },
		{ 21, FIELD_INIT(mkc, a) },
		{ MASK_FREE, FIELD_INIT(mkc, free) },
	};
	uint64_t mask = ldq_be_p(wqe + UMR_MASK);
	const u8 *context = wqe + UMR_CONTEXT;
	const char *error;
	void *new_pd;

	if (!mkey || !GET(mkc, mkey->context, umr_en) || size < UMR_DATA)
		return "no such key, or one that does not allow it";
	if (wqe[UMR_FLAGS] &
	    (GET(mkc, mkey->context, free) ? UMR_MUST_BE_IN_USE : UMR_MUST_BE_FREE))
		return "the key is not in the state that it asks for";
	new_pd = mask >> MASK_PD & 1 ? model_find(&hca->model, &pd_kind, GET(mkc, context, pd)) :
				       mkey->pd;
	if (!new_pd && mask >> MASK_PD & 1)
		return "no such PD";
	/* Older drivers put a key back into their cache with the user's PD, which they then free. */
	if (mask == 1 << MASK_FREE && GET(mkc, context, free))
		new_pd = NULL;
	if (mask >> MASK_PAGE_SIZE & 1)
		model_note(&hca->model, "pages of 2^%u bytes", GET(mkc, context, log_page_size));
	error = load_translations(hca, pd, mkey, wqe, size);
	if (error)
		return error;

	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		if (mask >> fields[i].bit & 1)
			field_copy(mkey->context, context, fields[i].field);
	if (new_pd != mkey->pd) {
		if (mkey->pd)
			model_unuse(mkey, mkey->pd);
		if (new_pd)
			model_use(mkey, new_pd);
		mkey->pd = new_pd;
	}
	return NULL;
}

bool mkey_update(struct hca *hca, uint32_t pd, uint32_t key, const u8 *wqe, size_t size)
{
	const char *error =
		update(hca, pd, model_find(&hca->model, &mkey_kind, key >> 8), wqe, size);

	if (error)
		model_reject(&hca->model, "UMR of key 0x%x: %s", key, error);
	return !error;
}

const struct command memory_commands[] = {
	CREATE(CREATE_MKEY, create_mkey, create_mkey, mkey_kind, LOG_MKEYS),
	DESTROY(DESTROY_MKEY, destroy_mkey, command_destroy, mkey_kind),
	COMMAND(QUERY_MKEY, query_mkey, query_mkey, .kind = &mkey_kind),
	COMMAND(QUERY_SPECIAL_CONTEXTS, query_special_contexts, query_special_keys),
	CREATE(CREATE_UMEM, create_umem, create_umem, umem_kind, LOG_OBJECTS),
	DESTROY(DESTROY_UMEM, destroy_umem, command_destroy, umem_kind),
	{},
};
