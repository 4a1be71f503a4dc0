// SPDX-License-Identifier: GPL-2.0-only
/* Flow tables, and the walk through them that takes a frame to a TIR. */
#include "hca.h"

enum {
	TABLE_NIC_RECEIVE = 0,
	TABLE_SWITCH = 4,
	UPLINK = 0xffff,
	MAX_HOPS = 32,
	MATCH_SIZE = SIZE(fte_match_param),
	DESTINATION_SIZE = 8,
};

struct table {
	struct model_object object;
	unsigned int type, level, log_size;
	/* 0 if a miss drops the frame. */
	uint32_t next;
	/* Its rules by rising index, which is their priority. */
	GList *rules;
};

struct group {
	struct model_object object;
	uint32_t table, first, last;
	u8 mask[MATCH_SIZE];
};

/* The id is the table's, followed by 32 bits of index. */
struct rule {
	struct model_object object;
	u8 mask[MATCH_SIZE], value[MATCH_SIZE];
	/* Of the first destination. Both are 0 if the rule drops, or sends to a port. */
	uint32_t table, tir;
	uint32_t tag;
	bool drops;
	struct actions actions;
	GPtrArray *held;
};

static void release_table(struct model *m G_GNUC_UNUSED, void *object)
{
	g_list_free(((struct table *)object)->rules);
}

static void release_rule(struct model *m G_GNUC_UNUSED, void *object)
{
	g_clear_pointer(&((struct rule *)object)->held, g_ptr_array_unref);
}

const struct model_kind table_kind = {
	.name = "flow_table", .size = sizeof(struct table), .first_id = 1, .release = release_table
};
static const struct model_kind group_kind = { .name = "flow_group",
					      .size = sizeof(struct group),
					      .first_id = 1 };
static const struct model_kind rule_kind = { .name = "flow_rule",
					     .size = sizeof(struct rule),
					     .release = release_rule };

/*
 * Every command that names a table does so in the same place. The log names tables by level,
 * since one more table would change the numbers of all later ones.
 */
static struct table *named_table(struct call *call)
{
	struct table *table = call_find(call, &table_kind, GET(set_fte_in, call->in, table_id));

	REQUIRE(call, !table || table->type == GET(set_fte_in, call->in, table_type));
	if (call->status)
		return NULL;
	model_detail(call->model, "type=%u level=%u", table->type, table->level);
	return table;
}

/* Levels rise along every path, so that no frame can circle. -1 is for a rule that waives this. */
static uint32_t check_next(struct call *call, int level, uint32_t id)
{
	const struct table *next = call_find(call, &table_kind, id);

	REQUIRE(call, !next || (int)next->level > level);
	if (next)
		model_detail(call->model, "next_level=%u", next->level);
	return id;
}

static uint32_t check_miss(struct call *call, unsigned int level, const u8 *context)
{
	if (GET(flow_table_context, context, table_miss_action) != MLX5_FLOW_TABLE_MISS_ACTION_FWD)
		return 0;
	return check_next(call, level, GET(flow_table_context, context, table_miss_id));
}

static void create_table(struct call *call)
{
	const u8 *context = AT(create_flow_table_in, call->in, flow_table_context);
	unsigned int level = GET(flow_table_context, context, level);
	unsigned int log_size = GET(flow_table_context, context, log_size);
	unsigned int type = GET(create_flow_table_in, call->in, table_type);
	struct table *table;
	uint32_t next;

	model_detail(call->model, "type=%u level=%u log_size=%u", type, level, log_size);
	next = check_miss(call, level, context);
	REQUIRE(call, log_size <= LOG_FLOW_TABLE_SIZE);
	table = call_create(call);
	if (!table)
		return;
	table->type = type;
	table->level = level;
	table->log_size = log_size;
	table->next = next;
	/* A driver from before 4.5 names no root. */
	if (type == TABLE_NIC_RECEIVE && !level && !call->hca->root_table)
		call->hca->root_table = table->object.id;
}

static void modify_table(struct call *call)
{
	struct table *table = named_table(call);
	uint32_t next;

	if (!table)
		return;
	next = check_miss(call, table->level,
			  AT(modify_flow_table_in, call->in, flow_table_context));
	if (!call->status)
		table->next = next;
}

static void destroy_table(struct call *call)
{
	struct table *table = named_table(call);
	bool is_root = table && table->object.id == call->hca->root_table;

	call_destroy(call, table);
	if (is_root && !call->status)
		call->hca->root_table = 0;
}

static void set_root(struct call *call)
{
	unsigned int type = GET(set_flow_table_root_in, call->in, table_type);
	bool disconnect = GET(set_flow_table_root_in, call->in, op_mod);
	const struct table *table = disconnect ? NULL : named_table(call);

	if (!call->status && type == TABLE_NIC_RECEIVE)
		call->hca->root_table = table ? table->object.id : 0;
	if (!call->status && type == TABLE_SWITCH)
		call->hca->switch_table = table ? table->object.id : 0;
}

static void create_group(struct call *call)
{
	uint32_t first = GET(create_flow_group_in, call->in, start_flow_index);
	uint32_t last = GET(create_flow_group_in, call->in, end_flow_index);
	const struct table *table = named_table(call);
	struct group *group;

	if (!table)
		return;
	model_detail(call->model, "first=%u last=%u", first, last);
	call_detail(call, "mask", AT(create_flow_group_in, call->in, match_criteria), MATCH_SIZE);
	REQUIRE(call, first <= last && last >> table->log_size == 0);
	call_hold(call, &table_kind, table->object.id);
	group = call_create(call);
	if (!group)
		return;
	group->table = table->object.id;
	group->first = first;
	group->last = last;
	memcpy(group->mask, AT(create_flow_group_in, call->in, match_criteria), MATCH_SIZE);
}

static void destroy_group(struct call *call)
{
	if (named_table(call))
		call_destroy(call, call_find(call, &group_kind,
					     GET(destroy_flow_group_in, call->in, group_id)));
}

static void check_destinations(struct call *call, const struct table *table, const u8 *context,
			       struct rule *rule)
{
	size_t count = GET(flow_context, context, destination_list_size);
	size_t counters = GET(flow_context, context, flow_counter_list_size);
	const u8 *list = AT(flow_context, context, destination);
	int level = GET(set_fte_in, call->in, ignore_flow_level) ? -1 : (int)table->level;

	if (!call_has(call, list, (count + counters) * DESTINATION_SIZE))
		return;
	for (size_t i = 0; i < count; i++, list += DESTINATION_SIZE) {
		uint32_t id = GET(dest_format_struct, list, destination_id);

		switch (GET(dest_format_struct, list, destination_type)) {
		case MLX5_IFC_FLOW_DESTINATION_TYPE_FLOW_TABLE:
			call_hold(call, &table_kind, check_next(call, level, id));
			rule->table = i ? rule->table : id;
			break;
		case MLX5_IFC_FLOW_DESTINATION_TYPE_TIR:
			model_detail(call->model, "tir=%u", id);
			call_hold(call, &tir_kind, id);
			rule->tir = i ? rule->tir : id;
			break;
		default:
			REQUIRE(call, table->type != TABLE_NIC_RECEIVE);
		}
	}
	for (size_t i = 0; i < counters; i++, list += DESTINATION_SIZE) {
		rule->actions.counter = GET(flow_counter_list, list, flow_counter_id);
		call_hold(call, &flow_counter_kind, rule->actions.counter);
	}
}

static int compare_rules(const void *a, const void *b)
{
	return ((const struct rule *)a)->object.id < ((const struct rule *)b)->object.id ? -1 : 1;
}

static void set_rule(struct call *call)
{
	const u8 *context = AT(set_fte_in, call->in, flow_context);
	const u8 *value = AT(flow_context, context, match_value);
	uint32_t index = GET(set_fte_in, call->in, flow_index);
	struct table *table = named_table(call);
	const struct group *group =
		call_hold(call, &group_kind, GET(flow_context, context, group_id));
	struct rule wanted = {}, *rule;
	uint64_t id;

	if (call->status)
		return;
	model_detail(call->model, "index=%u action=0x%x", index,
		     GET(flow_context, context, action));
	call_detail(call, "value", value, MATCH_SIZE);
	REQUIRE(call, group->table == table->object.id);
	REQUIRE(call, index >= group->first && index <= group->last);
	for (size_t i = 0; i < MATCH_SIZE; i++)
		REQUIRE(call, !(value[i] & ~group->mask[i]));
	check_destinations(call, table, context, &wanted);
	actions_check(call, context, &wanted.actions);
	if (call->status)
		return;

	id = table->object.id << 32 | index;
	rule = GET(set_fte_in, call->in, op_mod) ? call_find(call, &rule_kind, id) :
						   model_create_id(call->model, &rule_kind, id);
	if (!rule) {
		call->status = STATUS_BAD_RESOURCE_STATE;
		return;
	}
	call_rehold(call, rule, &rule->held);
	memcpy(rule->mask, group->mask, MATCH_SIZE);
	memcpy(rule->value, value, MATCH_SIZE);
	rule->table = wanted.table;
	rule->tir = wanted.tir;
	rule->tag = GET(flow_context, context, flow_tag);
	rule->actions = wanted.actions;
	rule->drops = GET(flow_context, context, action) & MLX5_FLOW_CONTEXT_ACTION_DROP;
	table->rules = g_list_insert_sorted(g_list_remove(table->rules, rule), rule, compare_rules);
}

static void delete_rule(struct call *call)
{
	struct table *table = named_table(call);
	struct rule *rule;

	if (!table)
		return;
	rule = call_find(call, &rule_kind,
			 table->object.id << 32 | GET(delete_fte_in, call->in, flow_index));
	table->rules = g_list_remove(table->rules, rule);
	call_destroy(call, rule);
}

#define HEADER(member) AT(fte_match_set_lyr_2_4, headers, member)

static void describe(const struct model_frame *frame, u8 *headers)
{
	const u8 *ip = frame->data + frame->l3;
	/* An IPv4 address ends its field. */
	size_t size = frame->ipv6 ? 16 : 4, source = frame->ipv6 ? 8 : 12;

	memcpy(HEADER(dmac_47_16), frame->data, 6);
	memcpy(HEADER(smac_47_16), frame->data + 6, 6);
	memcpy(HEADER(ethertype), ip - 2, 2);
	SET(fte_match_set_lyr_2_4, headers, ip_version, frame->ipv6 ? 6 : 4);
	SET(fte_match_set_lyr_2_4, headers, ip_protocol, frame->protocol);
	memcpy(HEADER(src_ipv4_src_ipv6) + 16 - size, ip + source, size);
	memcpy(HEADER(dst_ipv4_dst_ipv6) + 16 - size, ip + source + size, size);
	if (frame->protocol == IPPROTO_TCP)
		memcpy(HEADER(tcp_sport), frame->data + frame->l4, 4);
	if (frame->protocol == IPPROTO_UDP)
		memcpy(HEADER(udp_sport), frame->data + frame->l4, 4);
}

static const struct rule *first_match(const struct table *table, const u8 *fields)
{
	for (const GList *link = table->rules; link; link = link->next) {
		const struct rule *rule = link->data;
		size_t i = 0;

		while (i < MATCH_SIZE && (fields[i] & rule->mask[i]) == rule->value[i])
			i++;
		if (i == MATCH_SIZE)
			return rule;
	}
	return NULL;
}

/* Returns the rule that ends the frame's way, if one does. */
static const struct rule *walk(struct hca *hca, uint32_t root, size_t size, u8 *fields,
			       uint32_t *tag)
{
	const struct table *table = model_find(&hca->model, &table_kind, root);

	for (int hops = 0; table && hops < MAX_HOPS; hops++) {
		const struct rule *rule = first_match(table, fields);
		const struct table *next;

		if (rule)
			actions_run(hca, &rule->actions, size, fields);
		if (rule && rule->tag)
			*tag = rule->tag;
		if (rule && !rule->table)
			return rule;
		next = model_find(&hca->model, &table_kind, rule ? rule->table : table->next);
		/* A miss does not hold its table, so the number may have been used again. */
		table = next && (rule || next->level > table->level) ? next : NULL;
	}
	return NULL;
}

/* The switch has no other port, so the function gets what is not dropped there. */
struct tir *steering_lookup(struct hca *hca, const struct model_frame *frame, uint32_t *tag)
{
	u8 fields[MATCH_SIZE] = {};
	const struct rule *rule;

	describe(frame, AT(fte_match_param, fields, outer_headers));
	SET(fte_match_param, fields, misc_parameters.source_port, UPLINK);
	rule = walk(hca, hca->switch_table, frame->size, fields, tag);
	if (rule && rule->drops)
		return NULL;
	rule = walk(hca, hca->root_table, frame->size, fields, tag);
	return rule ? model_find(&hca->model, &tir_kind, rule->tir) : NULL;
}

const struct command steering_commands[] = {
	CREATE(CREATE_FLOW_TABLE, create_flow_table, create_table, table_kind, LOG_OBJECTS),
	COMMAND(MODIFY_FLOW_TABLE, modify_flow_table, modify_table),
	DESTROY(DESTROY_FLOW_TABLE, destroy_flow_table, destroy_table, table_kind),
	COMMAND(SET_FLOW_TABLE_ROOT, set_flow_table_root, set_root),
	CREATE(CREATE_FLOW_GROUP, create_flow_group, create_group, group_kind, LOG_OBJECTS),
	DESTROY(DESTROY_FLOW_GROUP, destroy_flow_group, destroy_group, group_kind),
	COMMAND(SET_FLOW_TABLE_ENTRY, set_fte, set_rule),
	DESTROY(DELETE_FLOW_TABLE_ENTRY, delete_fte, delete_rule, rule_kind),
	{},
};
