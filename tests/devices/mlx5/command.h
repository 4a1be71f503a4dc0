/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Firmware commands. A handler first checks its input. The first refusal sticks, and then
 * call_create() makes nothing, so that the checks need no unwinding.
 */
#ifndef MLX5_MODEL_COMMAND_H
#define MLX5_MODEL_COMMAND_H

#include "dma.h"
#include "ifc.h"

enum status {
	STATUS_OK = 0x0,
	STATUS_INTERNAL = 0x1,
	STATUS_BAD_OPCODE = 0x2,
	STATUS_BAD_PARAMETER = 0x3,
	STATUS_BAD_SYSTEM_STATE = 0x4,
	STATUS_BAD_RESOURCE = 0x5,
	STATUS_LIMIT = 0x8,
	STATUS_BAD_RESOURCE_STATE = 0x9,
	STATUS_BAD_QP_STATE = 0x10,
	STATUS_BAD_INPUT_LENGTH = 0x50,
};

struct call {
	struct hca *hca;
	struct model *model;
	const struct command *command;
	/* Both are zero-filled beyond their size, up to the largest fixed layout. */
	u8 *in, *out;
	size_t in_size, out_size;
	enum status status;
	/* What the object that is being created will hold. */
	GPtrArray *held;
};

enum {
	/* Beside MODEL_BACKGROUND. Takes effect even if the test makes it report a failure. */
	COMMAND_TEARDOWN = 1 << 8,
	/* Allowed before INIT_HCA and after TEARDOWN_HCA. */
	COMMAND_EARLY = 1 << 9,
};

struct command {
	uint16_t opcode;
	const char *name;
	size_t in_size;
	void (*run)(struct call *call);
	unsigned int flags;
	/* Of the object that it makes or names, and how many of them there can be. */
	const struct model_kind *kind;
	unsigned int log_max;
	/* For one opcode with several uses: the first entry that accepts the input is taken. */
	bool (*accepts)(const u8 *in);
};

#define COMMAND_AS(label, op, layout, ...)                                               \
	{                                                                                \
		.name = label, .opcode = MLX5_CMD_OP_##op, .in_size = SIZE(layout##_in), \
		.run = __VA_ARGS__                                                       \
	}
#define COMMAND(op, layout, ...) COMMAND_AS(#op, op, layout, __VA_ARGS__)
#define CREATE(op, layout, run, what, log) COMMAND(op, layout, run, .kind = &what, .log_max = log)
#define DESTROY(op, layout, run, what) \
	COMMAND(op, layout, run, .kind = &what, .flags = COMMAND_TEARDOWN)

/* Each ends with an empty entry. */
extern const struct command function_commands[], port_commands[], event_commands[],
	memory_commands[], qp_commands[], rdma_commands[], queue_commands[], steering_commands[],
	action_commands[], bond_commands[], memic_commands[], subfunction_commands[];

void call_refuse(struct call *call, enum status status, const char *format, ...)
	G_GNUC_PRINTF(3, 4);
#define REQUIRE(call, condition) \
	((condition) ? (void)0 : call_refuse(call, STATUS_BAD_PARAMETER, "needs %s", #condition))
/* Whether the input reaches that far. Refuses if not. */
bool call_has(struct call *call, const u8 *start, size_t size);

/* These refuse if there is no such object. The new object keeps a held one from being destroyed. */
void *call_find(struct call *call, const struct model_kind *kind, uint64_t id);
void *call_hold(struct call *call, const struct model_kind *kind, uint64_t id);
/* The object that the command names in its third word, as nearly all do. */
void *call_object(struct call *call);

/* Makes an object of the command's kind, and returns its number in the third word. */
void *call_create(struct call *call);
void call_destroy(struct call *call, void *object);
/* @object gives up what is in @held, which may be NULL, for what the call holds. */
void call_rehold(struct call *call, void *object, GPtrArray **held);

/* Handlers for commands that need no more. */
void command_create(struct call *call);
void command_destroy(struct call *call);
void command_query(struct call *call);
void command_accept(struct call *call);

/* Logs the words that are not zero, so that the oracle sees every field. */
void call_detail(struct call *call, const char *name, const u8 *data, size_t size);

/* A queue in the driver's memory. */
struct ring {
	struct model_pages pages;
	unsigned int log_size, log_stride;
	/* Bus address of the doorbell record. */
	uint64_t record;
};

/* Takes a page list from the input. @offset counts 64ths of a page. */
struct model_pages call_pages(struct call *call, const u8 *list, unsigned int log_page_size,
			      unsigned int offset, uint64_t size);

static inline uint64_t ring_bytes(const struct ring *ring)
{
	return 1ULL << (ring->log_size + ring->log_stride);
}

static inline uint64_t ring_offset(const struct ring *ring, uint32_t counter)
{
	return (uint64_t)(counter & ((1U << ring->log_size) - 1)) << ring->log_stride;
}

#endif
