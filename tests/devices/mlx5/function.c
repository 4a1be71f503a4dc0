// SPDX-License-Identifier: GPL-2.0-only
/* The function's life from ENABLE_HCA to DISABLE_HCA, and the objects that are only a number. */
#include "hca.h"

enum {
	BOOT_PAGES = 2,
	INIT_PAGES = 4,
	PAGES_GIVE = 1,
	PAGES_TAKE = 2,
};

/* No number is 0, which the driver uses for "none". */
const struct model_kind pd_kind = { .name = "pd", .first_id = 1 };
const struct model_kind uar_kind = { .name = "uar", .first_id = FIRST_UAR };
const struct model_kind xrcd_kind = { .name = "xrcd", .first_id = 1 };
const struct model_kind domain_kind = { .name = "transport_domain", .first_id = 1 };
const struct model_kind counter_kind = { .name = "q_counter", .first_id = 1 };
const struct model_kind uctx_kind = { .name = "uctx", .first_id = 1 };
/* By bus address. */
static const struct model_kind page_kind = { .name = "firmware_page" };

static bool change_state(struct call *call, enum hca_state from, enum hca_state to)
{
	if (call->hca->state != from)
		call_refuse(call, STATUS_BAD_SYSTEM_STATE, "the function is in state %d, not %d",
			    call->hca->state, from);
	if (!call->status)
		call->hca->state = to;
	return !call->status;
}

/* A card's own processor switches its host's function on and off, of which nothing is modelled. */
static bool is_for_host(const struct call *call)
{
	return call->hca->embedded && !GET(enable_hca_in, call->in, embedded_cpu_function);
}

static void enable_hca(struct call *call)
{
	if (!is_for_host(call) && change_state(call, HCA_DISABLED, HCA_ENABLED) &&
	    call->hca->hidden)
		subfunction_set_used(call->hca, true);
}

static void init_hca(struct call *call)
{
	g_autoptr(GPtrArray) pages = model_list(call->model, &page_kind);

	REQUIRE(call, pages->len == BOOT_PAGES + INIT_PAGES);
	change_state(call, HCA_ENABLED, HCA_RUNNING);
}

static void teardown_hca(struct call *call)
{
	change_state(call, HCA_RUNNING, HCA_ENABLED);
}

static void disable_hca(struct call *call)
{
	if (!is_for_host(call))
		model_reset(call->model);
	if (call->hca->hidden)
		subfunction_set_used(call->hca, false);
}

static void query_issi(struct call *call)
{
	SET(query_issi_out, call->out, supported_issi_dw0, 1 << 1);
}

static void set_issi(struct call *call)
{
	REQUIRE(call, GET(set_issi_in, call->in, current_issi) == 1);
}

static void query_pages(struct call *call)
{
	bool boot = GET(query_pages_in, call->in, op_mod) == MLX5_QUERY_PAGES_IN_OP_MOD_BOOT_PAGES;

	SET(query_pages_out, call->out, num_pages, boot ? BOOT_PAGES : INIT_PAGES);
}

/* The firmware writes each page's address into it, to see later that nobody else had the page. */
static void give_pages(struct call *call)
{
	size_t count = GET(manage_pages_in, call->in, input_num_entries);
	struct model_pages pages =
		call_pages(call, AT(manage_pages_in, call->in, pas), 0, 0, count << 12);

	model_detail(call->model, "count=%zu", count);
	REQUIRE(call, GET(manage_pages_in, call->in, op_mod) == PAGES_GIVE);
	for (size_t i = 0; i < pages.count && !call->status; i++)
		if (!model_dma_write(call->model, pages.address[i], &pages.address[i], 8) ||
		    !model_create_id(call->model, &page_kind, pages.address[i]))
			call->status = STATUS_BAD_PARAMETER;
	g_free(pages.address);
}

static bool is_take(const u8 *in)
{
	return GET(manage_pages_in, in, op_mod) == PAGES_TAKE;
}

static void take_pages(struct call *call)
{
	g_autoptr(GPtrArray) pages = model_list(call->model, &page_kind);
	size_t count = MIN(pages->len, GET(manage_pages_in, call->in, input_num_entries));

	model_detail(call->model, "count=%zu", count);
	SET(manage_pages_out, call->out, output_num_entries, count);
	for (size_t i = 0; i < count; i++) {
		struct model_object *page = pages->pdata[i];
		uint64_t mark;

		if (model_dma_read(call->model, page->id, &mark, 8) && mark != page->id)
			model_reject(call->model, "a page of the firmware was overwritten");
		stq_be_p(AT(manage_pages_out, call->out, pas) + i * 8, page->id);
		call_destroy(call, page);
	}
}

static void query_caps(struct call *call)
{
	unsigned int op_mod = GET(query_hca_cap_in, call->in, op_mod), type = op_mod >> 1;
	u8 *caps = AT(query_hca_cap_out, call->out, capability);

	model_detail(call->model, "type=%u %s", type, op_mod & 1 ? "current" : "max");
	REQUIRE(call, type < CAP_TYPES);
	if (call->status)
		return;
	if (op_mod & 1)
		memcpy(caps, call->hca->caps[type], CAP_SIZE);
	else
		caps_fill(call->hca, type, caps);
}

static void set_caps(struct call *call)
{
	enum {
		GENERAL = MLX5_SET_HCA_CAP_OP_MOD_GENERAL_DEVICE
	};
	unsigned int type = GET(set_hca_cap_in, call->in, op_mod) >> 1;
	const u8 *caps = AT(set_hca_cap_in, call->in, capability);

	model_detail(call->model, "type=%u", type);
	call_detail(call, "caps", caps, CAP_SIZE);
	REQUIRE(call, type < CAP_TYPES);
	REQUIRE(call, type != GENERAL || GET(cmd_hca_cap, caps, log_max_qp) <= LOG_QPS);
	if (!change_state(call, HCA_ENABLED, HCA_ENABLED))
		return;
	/* Of the atomic capabilities the driver sends only the one that it changes. */
	if (type == MLX5_SET_HCA_CAP_OP_MOD_ATOMIC)
		field_copy(call->hca->caps[type], caps,
			   FIELD_OF(atomic_caps, atomic_req_8B_endianness_mode));
	else
		memcpy(call->hca->caps[type], caps, CAP_SIZE);
}

static void query_adapter(struct call *call)
{
	u8 *adapter = AT(query_adapter_out, call->out, query_adapter_struct);

	SET(query_adapter_param_block, adapter, ieee_vendor_id, 0x0002c9);
	strcpy((char *)AT(query_adapter_param_block, adapter, vsd_contd_psid), "MODEL");
}

static void set_driver_version(struct call *call)
{
	model_detail(call->model, "version=%.64s",
		     AT(set_driver_version_in, call->in, driver_version));
}

const struct command function_commands[] = {
	COMMAND(ENABLE_HCA, enable_hca, enable_hca, .flags = COMMAND_EARLY),
	COMMAND(DISABLE_HCA, disable_hca, disable_hca, .flags = COMMAND_EARLY | COMMAND_TEARDOWN),
	COMMAND(INIT_HCA, init_hca, init_hca, .flags = COMMAND_EARLY),
	COMMAND(TEARDOWN_HCA, teardown_hca, teardown_hca, .flags = COMMAND_TEARDOWN),
	COMMAND(QUERY_ISSI, query_issi, query_issi, .flags = COMMAND_EARLY),
	COMMAND(SET_ISSI, set_issi, set_issi, .flags = COMMAND_EARLY),
	COMMAND(QUERY_PAGES, query_pages, query_pages, .flags = COMMAND_EARLY),
	COMMAND_AS("TAKE_PAGES", MANAGE_PAGES, manage_pages, take_pages,
		   .flags = COMMAND_EARLY | COMMAND_TEARDOWN, .accepts = is_take),
	COMMAND_AS("GIVE_PAGES", MANAGE_PAGES, manage_pages, give_pages, .flags = COMMAND_EARLY),
	COMMAND(QUERY_HCA_CAP, query_hca_cap, query_caps, .flags = COMMAND_EARLY),
	COMMAND(SET_HCA_CAP, set_hca_cap, set_caps, .flags = COMMAND_EARLY),
	COMMAND(QUERY_ADAPTER, query_adapter, query_adapter),
	COMMAND(QUERY_ESW_FUNCTIONS, query_esw_functions, command_accept),
	COMMAND(SET_DRIVER_VERSION, set_driver_version, set_driver_version),

	CREATE(ALLOC_PD, alloc_pd, command_create, pd_kind, LOG_OBJECTS),
	DESTROY(DEALLOC_PD, dealloc_pd, command_destroy, pd_kind),
	CREATE(ALLOC_UAR, alloc_uar, command_create, uar_kind, LOG_UARS),
	DESTROY(DEALLOC_UAR, dealloc_uar, command_destroy, uar_kind),
	CREATE(ALLOC_XRCD, alloc_xrcd, command_create, xrcd_kind, LOG_OBJECTS),
	DESTROY(DEALLOC_XRCD, dealloc_xrcd, command_destroy, xrcd_kind),
	CREATE(ALLOC_TRANSPORT_DOMAIN, alloc_transport_domain, command_create, domain_kind,
	       LOG_OBJECTS),
	DESTROY(DEALLOC_TRANSPORT_DOMAIN, dealloc_transport_domain, command_destroy, domain_kind),
	CREATE(CREATE_UCTX, create_uctx, command_create, uctx_kind, LOG_OBJECTS),
	DESTROY(DESTROY_UCTX, destroy_uctx, command_destroy, uctx_kind),
	CREATE(ALLOC_Q_COUNTER, alloc_q_counter, command_create, counter_kind, LOG_COUNTERS),
	DESTROY(DEALLOC_Q_COUNTER, dealloc_q_counter, command_destroy, counter_kind),
	COMMAND(QUERY_Q_COUNTER, query_q_counter, command_accept, .flags = MODEL_BACKGROUND),
	{},
};
