// SPDX-License-Identifier: GPL-2.0-only
/* What the command handlers have in common. */
#include "hca.h"

void call_refuse(struct call *call, enum status status, const char *format, ...)
{
	g_autofree char *reason = NULL;
	va_list arguments;

	if (call->status)
		return;
	va_start(arguments, format);
	reason = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	model_reject(call->model, "%s", reason);
	call->status = status;
}

bool call_has(struct call *call, const u8 *start, size_t size)
{
	size_t needed = start - call->in + size;

	if (needed > call->in_size)
		call_refuse(call, STATUS_BAD_INPUT_LENGTH, "%zu bytes of input, not %zu",
			    call->in_size, needed);
	return needed <= call->in_size;
}

void *call_find(struct call *call, const struct model_kind *kind, uint64_t id)
{
	void *object = model_find(call->model, kind, id);

	if (!object)
		call_refuse(call, STATUS_BAD_RESOURCE, "no %s %" PRIu64, kind->name, id);
	return object;
}

void *call_hold(struct call *call, const struct model_kind *kind, uint64_t id)
{
	void *object = call_find(call, kind, id);

	if (object && !g_ptr_array_find(call->held, object, NULL))
		g_ptr_array_add(call->held, object);
	return object;
}

/* Keys come from a cache, so their numbers vary between runs. Tables go by their level. */
static void detail_id(struct call *call, uint32_t id)
{
	if (call->command->kind != &mkey_kind && call->command->kind != &table_kind)
		model_detail(call->model, "id=%u", id);
}

void *call_object(struct call *call)
{
	uint32_t id = ldl_be_p(call->in + 8) & 0xffffff;

	detail_id(call, id);
	return call_find(call, call->command->kind, id);
}

void *call_create(struct call *call)
{
	const struct model_kind *kind = call->command->kind;
	struct model_object *object;

	if (call->status)
		return NULL;
	object = model_create(call->model, kind);
	if ((object->id - kind->first_id) >> call->command->log_max) {
		model_destroy(call->model, object);
		call->status = STATUS_LIMIT;
		return NULL;
	}
	for (guint i = 0; i < call->held->len; i++)
		model_use(object, call->held->pdata[i]);
	stl_be_p(call->out + 8, object->id);
	detail_id(call, object->id);
	return object;
}

void call_destroy(struct call *call, void *object)
{
	if (object && !model_destroy(call->model, object))
		call->status = STATUS_BAD_RESOURCE_STATE;
}

void call_rehold(struct call *call, void *object, GPtrArray **held)
{
	if (*held) {
		for (guint i = 0; i < (*held)->len; i++)
			model_unuse(object, (*held)->pdata[i]);
		g_ptr_array_unref(*held);
	}
	*held = g_ptr_array_ref(call->held);
	for (guint i = 0; i < call->held->len; i++)
		model_use(object, call->held->pdata[i]);
}

void command_create(struct call *call)
{
	call_create(call);
}

void command_destroy(struct call *call)
{
	call_destroy(call, call_object(call));
}

void command_query(struct call *call)
{
	call_object(call);
}

void command_accept(struct call *call)
{
	call_detail(call, "in", call->in + 4, call->in_size - 4);
}

void call_detail(struct call *call, const char *name, const u8 *data, size_t size)
{
	g_autoptr(GString) words = g_string_new(NULL);

	for (size_t offset = 0; offset + 4 <= size; offset += 4)
		if (ldl_be_p(data + offset))
			g_string_append_printf(words, ",%zx:%x", offset, ldl_be_p(data + offset));
	if (words->len)
		model_detail(call->model, "%s=%s", name, words->str + 1);
}

struct model_pages call_pages(struct call *call, const u8 *list, unsigned int log_page_size,
			      unsigned int offset, uint64_t size)
{
	struct model_pages pages = { .shift = 12 + log_page_size };
	uint64_t page_size = 1ULL << pages.shift;
	size_t count;

	pages.offset = offset * (page_size / 64);
	count = DIV_ROUND_UP(pages.offset + size, page_size);
	if (!call_has(call, list, count * 8))
		return pages;
	pages.count = count;
	pages.address = g_new(uint64_t, count);
	for (size_t i = 0; i < count; i++) {
		pages.address[i] = ldq_be_p(list + i * 8);
		if (pages.address[i] % page_size)
			call_refuse(call, STATUS_BAD_PARAMETER,
				    "page %zu is not aligned to %" PRIu64 " bytes", i, page_size);
	}
	return pages;
}
