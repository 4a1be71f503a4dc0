// SPDX-License-Identifier: GPL-2.0-only
/* How commands arrive: through a PF's command register, or through a VF's comm channel. */
#include "mlx4.h"

enum {
	HCR_IN_PARAM,
	HCR_IN_MODIFIER = 2,
	HCR_OUT_PARAM,
	HCR_TOKEN = 5,
	HCR_CONTROL
};
#define HCR_TOGGLE BIT(21)
#define HCR_EVENT BIT(22)
#define HCR_GO BIT(23)

enum {
	COMM_RESET,
	COMM_VHCR0,
	COMM_VHCR1,
	COMM_VHCR2,
	COMM_VHCR_ENABLE,
	COMM_VHCR_POST
};
#define COMM_TOGGLE BIT(31)
#define COMM_VERSION 0x0101

enum {
	VHCR_IN_PARAM = 0x00,
	VHCR_IN_MODIFIER = 0x08,
	VHCR_OUT_PARAM = 0x10,
	VHCR_STATUS = 0x1c,
	VHCR_FLAGS = 0x1d,
	VHCR_OPCODE = 0x1e,
	VHCR_SIZE = 0x20,
};
#define VHCR_EVENT BIT(6)

enum status destroy(struct mlx4 *d, const struct model_kind *kind, uint64_t id)
{
	void *object = model_get(&d->model, kind, id);

	if (!object)
		return BAD_RESOURCE;
	return model_destroy(&d->model, object) ? OK : RESOURCE_BUSY;
}

static const struct operation *find_operation(uint16_t opcode)
{
	static const struct operation *const lists[] = {
		firmware_operations, icm_operations, resource_operations, mr_operations,
		event_operations,    qp_operations,  port_operations,	  steering_operations,
	};

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++)
		for (const struct operation *op = lists[i]; op->name; op++)
			if (op->opcode == opcode)
				return op;
	return NULL;
}

static enum status run(struct mlx4 *d, const struct operation *op, struct command *c)
{
	enum stage needed = op->flags & ANY_STAGE    ? STAGE_RESET :
			    op->flags & ONCE_RUNNING ? STAGE_RUNNING :
						       STAGE_OPEN;
	uint64_t outbox = c->out_param;
	enum status status;

	if (op->flags & (d->vf ? PF_ONLY : VF_ONLY))
		return reject(d, BAD_OP, "not a command of this function");
	if (d->s.stage < needed)
		return reject(d, BAD_SYS_STATE, "the firmware is not up");
	status = op->run(d, c);
	if (!status && (op->flags & OUTBOX) && outbox &&
	    !model_dma_write(&d->model, outbox, c->out, MAILBOX_SIZE))
		return INTERNAL_ERROR;
	return status;
}

static enum status execute(struct mlx4 *d, struct command *c)
{
	const struct operation *op = find_operation(c->opcode);
	enum status status = OK;
	unsigned int flags;
	bool fail;

	if (!op)
		return reject(d, BAD_OP, "unknown command %#x", c->opcode);
	/* Some commands have a mailbox only with some modifiers. */
	if ((op->flags & INBOX) && c->in_param &&
	    !model_dma_read(&d->model, c->in_param, c->in, MAILBOX_SIZE))
		return INTERNAL_ERROR;

	flags = op->flags | (op->more_flags ? op->more_flags(d, c) : 0);
	fail = model_command_begin(&d->model, op->name, flags & BACKGROUND ? MODEL_BACKGROUND : 0);
	if (!fail || (flags & TEARDOWN))
		status = run(d, op, c);
	if (fail) {
		status = INTERNAL_ERROR;
		d->s.broken |= !d->vf && (flags & CLOSING) == CLOSING;
	}
	model_command_end(&d->model, status);
	return status;
}

static void post_completion(struct mlx4 *d, uint16_t token, enum status status, uint64_t out_param)
{
	uint8_t eqe[ENTRY_SIZE] = {};

	stw_be_p(eqe + 0x06, token);
	eqe[0x0f] = status;
	stq_be_p(eqe + 0x10, out_param);
	if (!d->s.event_eq[EVENT_COMMAND])
		model_reject(&d->model, "no EQ is mapped for command completions");
	post_event(d, EVENT_COMMAND, eqe);
}

void hcr_write(struct mlx4 *d, unsigned int word, uint32_t value)
{
	uint32_t *hcr = d->s.hcr;
	g_autofree struct command *c = NULL;
	enum status status;

	if (word != HCR_CONTROL) {
		hcr[word] = value;
		return;
	}
	if (!(value & HCR_GO) || !((value ^ hcr[HCR_CONTROL]) & HCR_TOGGLE)) {
		model_reject(&d->model, "command %#x lacks the go bit or a new toggle", value);
		return;
	}

	c = g_new0(struct command, 1);
	c->in_param = deposit64(hcr[HCR_IN_PARAM + 1], 32, 32, hcr[HCR_IN_PARAM]);
	c->out_param = deposit64(hcr[HCR_OUT_PARAM + 1], 32, 32, hcr[HCR_OUT_PARAM]);
	c->in_modifier = hcr[HCR_IN_MODIFIER];
	c->op_modifier = extract32(value, 12, 4);
	c->opcode = extract32(value, 0, 12);
	c->event = value & HCR_EVENT;
	status = execute(d, c);

	hcr[HCR_OUT_PARAM] = c->out_param >> 32;
	hcr[HCR_OUT_PARAM + 1] = c->out_param;
	hcr[HCR_CONTROL] = status << 24 | (value & HCR_TOGGLE);
	if (c->event)
		post_completion(d, hcr[HCR_TOKEN] >> 16, status, c->out_param);
}

static void serve_vhcr(struct mlx4 *d)
{
	g_autofree struct command *c = g_new0(struct command, 1);
	uint8_t vhcr[VHCR_SIZE];

	if (!model_dma_read(&d->model, d->s.comm.vhcr, vhcr, sizeof(vhcr)))
		return;
	c->in_param = ldq_be_p(vhcr + VHCR_IN_PARAM);
	c->out_param = ldq_be_p(vhcr + VHCR_OUT_PARAM);
	c->in_modifier = ldl_be_p(vhcr + VHCR_IN_MODIFIER);
	c->op_modifier = vhcr[VHCR_OPCODE] >> 4;
	c->opcode = lduw_be_p(vhcr + VHCR_OPCODE) & 0xfff;
	c->event = vhcr[VHCR_FLAGS] & VHCR_EVENT;

	vhcr[VHCR_STATUS] = execute(d, c);
	stq_be_p(vhcr + VHCR_OUT_PARAM, c->out_param);
	model_dma_write(&d->model, d->s.comm.vhcr, vhcr, sizeof(vhcr));
	/* The PF counts the tokens itself, and leaves the status to the VHCR. */
	if (c->event)
		post_completion(d, ++d->s.comm.token, OK, 0);
}

void comm_write(struct mlx4 *d, uint32_t value)
{
	uint8_t command = extract32(value, 16, 8), last = d->s.comm.last;
	uint32_t flags = d->s.comm.flags;

	if (!((value ^ d->s.comm.reply) & COMM_TOGGLE)) {
		model_reject(&d->model, "comm channel command %u lacks a new toggle", command);
	} else if (command == COMM_RESET) {
		model_reset(&d->model);
		d->s.comm.flags = flags;
	} else if (command > COMM_VHCR_POST || command != MIN(last + 1, COMM_VHCR_POST)) {
		model_reject(&d->model, "comm channel command %u follows %u", command, last);
	} else if (command == COMM_VHCR_POST) {
		serve_vhcr(d);
	} else {
		d->s.comm.vhcr = d->s.comm.vhcr << 16 | (uint16_t)value;
		if (command == COMM_VHCR_ENABLE)
			d->s.stage = STAGE_OPEN;
	}
	d->s.comm.last = command;
	d->s.comm.written = value;
	d->s.comm.reply = (value & COMM_TOGGLE) | (command == COMM_RESET ? COMM_VERSION : 0);
}
