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

static void query_mkey(struct call *call)
{
	struct mkey *mkey = call_object(call);

	if (mkey)
		memcpy(AT(query_mkey_out, call->out, memory_key_mkey_entry), mkey->context,
		       SIZE(mkc));
}

static void query_special_keys(struct call *call)
{
	SET(query_special_contexts_out, call->out, terminate_scatter_list_mkey, TERMINATE_KEY);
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

/* Each of the next three returns why it failed, or NULL. */
static const char *check_access(const struct mkey *mkey, uint32_t pd, uint32_t key,
				uint64_t address, size_t size, enum access access)
{
	uint64_t offset, length;

	if (!mkey || GET(mkc, mkey->context, mkey_7_0) != (key & 0xff))
		return "no such key";
	if (GET(mkc, mkey->context, free))
		return "the key is free";
	if (pd != ANY_PD && GET(mkc, mkey->context, pd) != pd)
		return "the key is of another PD";
	if (!(access == ACCESS_LOCAL_READ  ? GET(mkc, mkey->context, lr) :
	      access == ACCESS_LOCAL_WRITE ? GET(mkc, mkey->context, lw) :
					     GET(mkc, mkey->context, rw)))
		return "not permitted";
	offset = address - GET64(mkc, mkey->context, start_addr);
	length = GET64(mkc, mkey->context, len);
	if (!GET(mkc, mkey->context, length64) && (offset > length || size > length - offset))
		return "out of bounds";
	return NULL;
}

static const char *move(struct model *m, uint64_t address, u8 *data, size_t size, bool write)
{
	bool done = write ? model_dma_write(m, address, data, size) :
			    model_dma_read(m, address, data, size);

	return done ? NULL : "no memory there";
}

static const char *translate_and_move(struct model *m, struct mkey *mkey, uint64_t address,
				      u8 *data, size_t size, bool write)
{
	uint64_t page_size = 1ULL << GET(mkc, mkey->context, log_page_size);
	uint64_t offset = address - ROUND_DOWN(GET64(mkc, mkey->context, start_addr), page_size);
	const char *error = NULL;

	if (access_mode(mkey->context) == MLX5_MKC_ACCESS_MODE_PA)
		return move(m, address, data, size, write);
	if (access_mode(mkey->context) != MLX5_MKC_ACCESS_MODE_MTT)
		return "the model does not follow indirect keys";
	while (size && !error) {
		const u8 *entry = translations_at(mkey, offset / page_size * 8, 8);
		size_t part = MIN(size, page_size - offset % page_size);
		uint64_t mtt = entry ? ldq_be_p(entry) : 0;

		if (!(mtt & (write ? MTT_WRITE : MTT_READ)))
			return "the page is not present";
		error = move(m, ROUND_DOWN(mtt, page_size) + offset % page_size, data, part, write);
		offset += part;
		data += part;
		size -= part;
	}
	return error;
}

bool mkey_access(struct hca *hca, uint32_t pd, uint32_t key, uint64_t address, void *data,
		 size_t size, enum access access)
{
	struct mkey *mkey = model_find(&hca->model, &mkey_kind, key >> 8);
	const char *error = check_access(mkey, pd, key, address, size, access);

	if (!error)
		error = translate_and_move(&hca->model, mkey, address, data, size,
					   access != ACCESS_LOCAL_READ);
	if (error && access == ACCESS_REMOTE_WRITE)
		model_note(&hca->model, "remote write refused: %s", error);
	else if (error)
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
			      ACCESS_LOCAL_READ))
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
		MASK_PD = 7,
		MASK_FREE = 29
	};
	static const struct {
		unsigned int bit;
		struct field field;
	} fields[] = {
		{ 0, FIELD_INIT(mkc, len) },
		{ 0, FIELD_INIT(mkc, length64) },
		{ 1, FIELD_INIT(mkc, log_page_size) },
		{ 6, FIELD_INIT(mkc, start_addr) },
		{ MASK_PD, FIELD_INIT(mkc, pd) },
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
