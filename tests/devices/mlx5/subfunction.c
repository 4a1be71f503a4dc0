// SPDX-License-Identifier: GPL-2.0-only
/*
 * One subfunction. It is a second model in the same slot, which the guest does not see there: its
 * registers are its parent's third BAR, and it uses the parent's interrupts and right to DMA.
 */
#include "hca.h"

enum vhca_state {
	VHCA_INVALID,
	VHCA_ALLOCATED,
	VHCA_ACTIVE,
	VHCA_IN_USE,
	VHCA_TEARDOWN_REQUEST,
};

/* The firmware's header does not have these layouts. The context lies alike in both directions. */
enum {
	FUNCTION = 10,
	SELECT = 15,
	SELECT_ARM = 1,
	SELECT_NUMBER = 2,
	CONTEXT_STATE = 17,
	CONTEXT_NUMBER = 20,
	CONTEXT_END = 32,
};

static void report(struct hca *parent)
{
	struct subfunction *sf = &parent->subfunction;

	if (!sf->armed || !sf->changed)
		return;
	sf->armed = sf->changed = false;
	event_post(parent, EVENT_VHCA_STATE, 0, (uint32_t[EVENT_WORDS]){ SUBFUNCTION_ID });
}

static void enter(struct hca *parent, enum vhca_state state)
{
	parent->subfunction.state = state;
	parent->subfunction.changed = true;
	report(parent);
}

static bool is_named(struct call *call)
{
	REQUIRE(call, call->hca->subfunctions && lduw_be_p(call->in + FUNCTION) == SUBFUNCTION_ID);
	return !call->status;
}

static bool is_in(struct call *call, enum vhca_state state)
{
	REQUIRE(call, call->hca->subfunction.state == state);
	return is_named(call);
}

/* The manager is not told of what it has just done to a subfunction that nobody uses. */
static void allocate(struct call *call)
{
	if (is_in(call, VHCA_INVALID))
		call->hca->subfunction.state = VHCA_ALLOCATED;
}

static void deallocate(struct call *call)
{
	if (is_in(call, VHCA_ALLOCATED))
		call->hca->subfunction.state = VHCA_INVALID;
}

static void activate(struct call *call)
{
	if (is_in(call, VHCA_ALLOCATED))
		enter(call->hca, VHCA_ACTIVE);
}

static void deactivate(struct call *call)
{
	bool in_use = call->hca->subfunction.state == VHCA_IN_USE;

	if (in_use || is_in(call, VHCA_ACTIVE))
		enter(call->hca, in_use ? VHCA_TEARDOWN_REQUEST : VHCA_ALLOCATED);
}

void subfunction_set_used(struct hca *hca, bool used)
{
	struct hca *parent = container_of(hca->model.carrier, struct hca, model.pci);
	enum vhca_state state = parent->subfunction.state;

	if (used && state != VHCA_ACTIVE)
		model_reject(&hca->model, "the subfunction is in state %d, and not active", state);
	else if (used)
		enter(parent, VHCA_IN_USE);
	else if (state == VHCA_IN_USE || state == VHCA_TEARDOWN_REQUEST)
		enter(parent, state == VHCA_IN_USE ? VHCA_ACTIVE : VHCA_ALLOCATED);
}

static void query_state(struct call *call)
{
	struct subfunction *sf = &call->hca->subfunction;

	if (!is_named(call))
		return;
	call->out[CONTEXT_STATE] = sf->state;
	stl_be_p(call->out + CONTEXT_NUMBER, sf->number);
	sf->changed = false;
}

static void modify_state(struct call *call)
{
	struct subfunction *sf = &call->hca->subfunction;

	if (!is_named(call))
		return;
	if (call->in[SELECT] & SELECT_NUMBER)
		sf->number = ldl_be_p(call->in + CONTEXT_NUMBER);
	sf->armed |= call->in[SELECT] & SELECT_ARM;
	report(call->hca);
}

static bool is_for_subfunction(const u8 *in)
{
	return lduw_be_p(in + FUNCTION) == SUBFUNCTION_ID;
}

bool subfunction_attach(struct hca *parent, Error **errp)
{
	PCIDevice *pci = &parent->model.pci;
	PCIDevice *other = pci_find_device(pci_get_bus(pci), pci_dev_bus_num(pci), pci->devfn + 1);
	struct hca *child = other ? container_of(other, struct hca, model.pci) : NULL;

	if (!child) {
		error_setg(errp, "subfunctions needs a model with hidden=on as the next function");
		return false;
	}
	child->model.carrier = pci;
	pci_register_bar(pci, 2, PCI_BASE_ADDRESS_MEM_TYPE_64 | PCI_BASE_ADDRESS_MEM_PREFETCH,
			 &child->bar);
	return true;
}

const struct command subfunction_commands[] = {
	COMMAND(ALLOC_SF, alloc_sf, allocate),
	COMMAND(DEALLOC_SF, dealloc_sf, deallocate, .flags = COMMAND_TEARDOWN),
	COMMAND_AS("ENABLE_SF", ENABLE_HCA, enable_hca, activate, .accepts = is_for_subfunction),
	COMMAND_AS("DISABLE_SF", DISABLE_HCA, disable_hca, deactivate, .flags = COMMAND_TEARDOWN,
		   .accepts = is_for_subfunction),
	{ MLX5_CMD_OP_QUERY_VHCA_STATE, "QUERY_VHCA_STATE", SELECT + 1, query_state },
	{ MLX5_CMD_OP_MODIFY_VHCA_STATE, "MODIFY_VHCA_STATE", CONTEXT_END, modify_state },
	{},
};
