// SPDX-License-Identifier: GPL-2.0-only
/* The command queue: from a slot and its mailboxes to a handler, and back. */
#include "hca.h"

enum {
	SLOT_TYPE = 0,
	SLOT_IN_SIZE = 4,
	SLOT_IN_MAILBOX = 8,
	SLOT_IN = 16,
	SLOT_OUT = 32,
	SLOT_OUT_MAILBOX = 48,
	SLOT_OUT_SIZE = 56,
	SLOT_TOKEN = 60,
	SLOT_STATUS = 63,
	SLOT_SIZE = 64,
	SLOT_INLINE = 16,

	MAILBOX_DATA = 512,
	MAILBOX_NEXT = 560,
	MAILBOX_NUMBER = 568,
	MAILBOX_TOKEN = 573,
	MAILBOX_SIZE = 576,
	MAILBOX_ALIGN = 1024,

	TYPE_PCI = 7,
	OWNED_BY_DEVICE = 1,
	DELIVERY_BAD_DESCRIPTOR = 0x10,
	LARGEST_LAYOUT = 8192,
	LARGEST_MESSAGE = 16 << 20,
};

static const struct command *const tables[] = {
	subfunction_commands, function_commands, port_commands, event_commands,
	memory_commands,      qp_commands,	 rdma_commands, queue_commands,
	steering_commands,    action_commands,	 bond_commands, memic_commands,
};

static const struct command *find_command(const u8 *in)
{
	for (size_t i = 0; i < ARRAY_SIZE(tables); i++)
		for (const struct command *command = tables[i]; command->name; command++)
			if (command->opcode == lduw_be_p(in) &&
			    (!command->accepts || command->accepts(in)))
				return command;
	return NULL;
}

/* These layouts have grown, and the firmware takes what an older driver leaves out as zero. */
static size_t least_input(const struct command *command)
{
	switch (command->opcode) {
	case MLX5_CMD_OP_INIT_HCA:
		return 16;
	case MLX5_CMD_OP_CREATE_FLOW_TABLE:
	case MLX5_CMD_OP_MODIFY_FLOW_TABLE:
		return 52;
	case MLX5_CMD_OP_RST2INIT_QP ... MLX5_CMD_OP_RTS2RTS_QP:
	case MLX5_CMD_OP_INIT2INIT_QP:
		return 256;
	default:
		return command->in_size;
	}
}

static void check_and_run(struct call *call)
{
	const struct command *command = call->command;
	uint16_t uid = lduw_be_p(call->in + 2);
	enum hca_state needed = command->flags & COMMAND_EARLY ? HCA_ENABLED : HCA_RUNNING;

	if (call->hca->state < needed && command->opcode != MLX5_CMD_OP_ENABLE_HCA)
		call_refuse(call, STATUS_BAD_SYSTEM_STATE, "the function is not ready for it");
	call_has(call, call->in, least_input(command));
	if (uid) {
		model_detail(call->model, "uid=%u", uid);
		if (uid != MLX5_SHARED_RESOURCE_UID)
			call_find(call, &uctx_kind, uid);
	}
	if (!call->status)
		command->run(call);
}

static void execute(struct call *call)
{
	const struct command *command = find_command(call->in);
	bool fail;

	call->command = command;
	fail = model_command_begin(call->model, command ? command->name : "UNKNOWN",
				   command ? command->flags & MODEL_BACKGROUND : 0);
	if (!command)
		call_refuse(call, STATUS_BAD_OPCODE, "opcode 0x%x", lduw_be_p(call->in));
	else if (!fail || command->flags & COMMAND_TEARDOWN)
		check_and_run(call);
	if (fail)
		call->status = STATUS_INTERNAL;
	model_command_end(call->model, call->status);

	if (call->status) {
		memset(call->out, 0, call->out_size);
		call->out[0] = call->status;
	}
}

/* Moves what does not fit into the slot from or to a chain of mailboxes. */
static bool transfer(struct model *m, const u8 *slot, u8 *data, size_t size, bool out)
{
	uint64_t address = ldq_be_p(slot + (out ? SLOT_OUT_MAILBOX : SLOT_IN_MAILBOX));
	u8 box[MAILBOX_SIZE];
	int number = 0;

	for (size_t done = SLOT_INLINE; done < size; done += MAILBOX_DATA, number++) {
		size_t part = MIN(size - done, MAILBOX_DATA);

		if (!model_dma_read(m, address, box, sizeof(box)))
			return false;
		if (address % MAILBOX_ALIGN || ldl_be_p(box + MAILBOX_NUMBER) != number ||
		    box[MAILBOX_TOKEN] != slot[SLOT_TOKEN]) {
			model_reject(m, "mailbox %d has a bad address, number or token", number);
			return false;
		}
		if (out)
			model_dma_write(m, address, data + done, part);
		else
			memcpy(data + done, box, part);
		address = ldq_be_p(box + MAILBOX_NEXT);
	}
	return true;
}

static bool deliver(struct hca *hca, u8 *slot)
{
	size_t in_size = (uint32_t)ldl_be_p(slot + SLOT_IN_SIZE);
	size_t out_size = (uint32_t)ldl_be_p(slot + SLOT_OUT_SIZE);
	g_autoptr(GPtrArray) held = g_ptr_array_new();
	g_autofree u8 *in = NULL, *out = NULL;
	struct model *m = &hca->model;
	u8 signature = 0;

	for (size_t i = 0; i < SLOT_SIZE; i++)
		signature ^= slot[i];
	if (signature != 0xff || slot[SLOT_TYPE] != TYPE_PCI ||
	    slot[SLOT_STATUS] != OWNED_BY_DEVICE || MIN(in_size, out_size) < 8 ||
	    MAX(in_size, out_size) > LARGEST_MESSAGE) {
		model_reject(m, "a command slot has a bad signature, type, owner or size");
		return false;
	}

	in = g_malloc0(MAX(in_size, LARGEST_LAYOUT));
	out = g_malloc0(MAX(out_size, LARGEST_LAYOUT));
	memcpy(in, slot + SLOT_IN, MIN(in_size, SLOT_INLINE));
	if (!transfer(m, slot, in, in_size, false))
		return false;
	execute(&(struct call){ .hca = hca,
				.model = m,
				.in = in,
				.in_size = in_size,
				.out = out,
				.out_size = out_size,
				.held = held });
	memcpy(slot + SLOT_OUT, out, SLOT_INLINE);
	return transfer(m, slot, out, out_size, true);
}

void command_doorbell(struct hca *hca, uint32_t slots)
{
	for (; slots; slots &= slots - 1) {
		unsigned int index = ctz32(slots);
		uint64_t address = hca->command_queue + index * SLOT_SIZE;
		/* The driver polls for the command that makes the queue for these events. */
		bool report = event_wanted(hca, EVENT_COMMAND);
		u8 slot[SLOT_SIZE];

		if (!model_dma_read(&hca->model, address, slot, sizeof(slot)))
			return;
		slot[SLOT_STATUS] = deliver(hca, slot) ? 0 : DELIVERY_BAD_DESCRIPTOR << 1;
		model_dma_write(&hca->model, address + SLOT_OUT, slot + SLOT_OUT, SLOT_INLINE);
		model_dma_write(&hca->model, address + SLOT_STATUS, slot + SLOT_STATUS, 1);
		if (report)
			event_post(hca, EVENT_COMMAND, 0, (uint32_t[EVENT_WORDS]){ 1U << index });
	}
}
