// SPDX-License-Identifier: GPL-2.0-only
/* The record of objects, and the base type of the models, which owns it. */
#include "log.h"

/* m->objects maps a kind to a table from id to object. */
static GHashTable *table_of(struct model *m, const struct model_kind *kind)
{
	GHashTable *table = g_hash_table_lookup(m->objects, kind);

	if (!table) {
		table = g_hash_table_new(g_int64_hash, g_int64_equal);
		g_hash_table_insert(m->objects, (void *)kind, table);
	}
	return table;
}

void *model_find(struct model *m, const struct model_kind *kind, uint64_t id)
{
	return g_hash_table_lookup(table_of(m, kind), &id);
}

void *model_get(struct model *m, const struct model_kind *kind, uint64_t id)
{
	void *object = model_find(m, kind, id);

	if (!object)
		model_reject(m, "no %s %#" PRIx64, kind->name, id);
	return object;
}

static int by_id(const void *a, const void *b)
{
	const struct model_object *const *left = a, *const *right = b;

	return ((*left)->id > (*right)->id) - ((*left)->id < (*right)->id);
}

GPtrArray *model_list(struct model *m, const struct model_kind *kind)
{
	GPtrArray *list = g_ptr_array_new();
	GHashTableIter iter;
	void *object;

	g_hash_table_iter_init(&iter, table_of(m, kind));
	while (g_hash_table_iter_next(&iter, NULL, &object))
		g_ptr_array_add(list, object);
	g_ptr_array_sort(list, by_id);
	return list;
}

void model_use(void *user, void *used)
{
	g_ptr_array_add(((struct model_object *)user)->uses, used);
	((struct model_object *)used)->users++;
}

void model_unuse(void *user, void *used)
{
	if (g_ptr_array_remove(((struct model_object *)user)->uses, used))
		((struct model_object *)used)->users--;
}

static void let_go(struct model_object *object)
{
	while (object->uses->len)
		model_unuse(object, object->uses->pdata[0]);
}

static void discard(struct model *m, struct model_object *object)
{
	g_hash_table_remove(table_of(m, object->kind), &object->id);
	if (object->kind->release)
		object->kind->release(m, object);
	g_ptr_array_unref(object->uses);
	g_free(object);
}

void *model_create_id(struct model *m, const struct model_kind *kind, uint64_t id)
{
	struct model_object *object = model_find(m, kind, id);

	if (object && (!object->abandoned || object->users)) {
		model_reject(m, "%s %#" PRIx64 " exists already", kind->name, id);
		return NULL;
	}
	if (object) {
		let_go(object);
		discard(m, object);
	}

	object = g_malloc0(MAX(kind->size, sizeof(*object)));
	object->kind = kind;
	object->id = id;
	object->round = fault_round();
	object->uses = g_ptr_array_new();
	g_hash_table_insert(table_of(m, kind), &object->id, object);
	return object;
}

void *model_create(struct model *m, const struct model_kind *kind)
{
	uint64_t id = kind->first_id;

	while (model_find(m, kind, id))
		id++;
	return model_create_id(m, kind, id);
}

bool model_destroy(struct model *m, void *doomed)
{
	struct model_object *object = doomed;

	if (!object)
		return false;
	if (object->users) {
		model_reject(m, "%s %#" PRIx64 " is in use", object->kind->name, object->id);
		return false;
	}
	let_go(object);
	if (m->failing)
		object->abandoned = true;
	else
		discard(m, object);
	return true;
}

unsigned int objects_report(struct model *m)
{
	g_autoptr(GList) kinds = g_hash_table_get_keys(m->objects);
	unsigned int leaks = 0;

	for (GList *kind = kinds; kind; kind = kind->next) {
		g_autoptr(GPtrArray) list = model_list(m, kind->data);

		for (unsigned int i = 0; i < list->len; i++) {
			struct model_object *object = list->pdata[i];

			if (object->abandoned || object->kind->until_reset)
				continue;
			log_problem(object->round, "left %s %#" PRIx64, object->kind->name,
				    object->id);
			leaks++;
		}
	}
	return leaks;
}

void model_abandon_all(struct model *m)
{
	g_autoptr(GList) kinds = g_hash_table_get_keys(m->objects);

	for (GList *kind = kinds; kind; kind = kind->next) {
		g_autoptr(GPtrArray) list = model_list(m, kind->data);

		for (unsigned int i = 0; i < list->len; i++)
			((struct model_object *)list->pdata[i])->abandoned = true;
	}
}

void model_reset(struct model *m)
{
	g_autoptr(GList) kinds = g_hash_table_get_keys(m->objects);

	objects_report(m);
	for (GList *kind = kinds; kind; kind = kind->next) {
		g_autoptr(GPtrArray) list = model_list(m, kind->data);

		for (unsigned int i = 0; i < list->len; i++)
			discard(m, list->pdata[i]);
	}
	if (m->reset)
		m->reset(m);
}

static void model_instance_init(Object *object)
{
	struct model *m = MODEL(object);

	m->objects = g_hash_table_new(NULL, NULL);
	m->command = g_string_new(NULL);
}

static void model_class_init(ObjectClass *class, void *data)
{
	/* The headers were configured by hand, so compare what depends on that. */
	g_assert(object_type_get_instance_size(TYPE_PCI_DEVICE) == sizeof(PCIDevice));
	g_assert(object_type_get_instance_size(TYPE_MEMORY_REGION) == sizeof(MemoryRegion));
}

static const TypeInfo model_types[] = { {
	.name = TYPE_MODEL,
	.parent = TYPE_PCI_DEVICE,
	.abstract = true,
	.instance_size = sizeof(struct model),
	.instance_init = model_instance_init,
	.class_init = model_class_init,
	.interfaces = (InterfaceInfo[]){ { INTERFACE_CONVENTIONAL_PCI_DEVICE }, {} },
} };

DEFINE_TYPES(model_types)
