/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * What the device models share: the base QOM type, the firmware command log with
 * its fault injection, and the record of objects.
 *
 * All of it runs under QEMU's big lock.
 */
#ifndef MODEL_H
#define MODEL_H

#include "qemu/osdep.h"
#include "hw/pci/pci.h"
#include "hw/pci/msix.h"
#include "hw/qdev-properties.h"
#include "qapi/error.h"

/* A provider's type has this parent, and a struct model as its first member. */
#define TYPE_MODEL "rdma-model"
#define MODEL(object) OBJECT_CHECK(struct model, object, TYPE_MODEL)

struct model {
	PCIDevice pci;
	/* Optional: the function that does this one's DMA and interrupts. */
	PCIDevice *carrier;

	/*
	 * The provider sets these in realize(); both are optional.
	 * reset() returns to the power-on state. The objects are gone by then.
	 * control() serves "modelctl WORD...", and returns false for a word it does not know.
	 */
	void (*reset)(struct model *m);
	bool (*control)(struct model *m, char **words, GString *reply);

	/* Private to the shared code. */
	GHashTable *objects;
	GString *command;
	bool in_command, failing;
	unsigned int command_flags;
};

static inline PCIDevice *model_bus_master(struct model *m)
{
	return m->carrier ?: &m->pci;
}

/* Call when the driver resets the function. It reports the objects that were left. */
void model_reset(struct model *m);
/* Call before that if the driver resets the function to recover: what it left is then no leak. */
void model_abandon_all(struct model *m);

/*
 * Firmware commands. Each one makes a line of the log that the oracle test compares:
 *
 *	fail = model_command_begin(m, "DESTROY_CQ", 0);
 *	if (!fail || it is a teardown command)
 *		status = run it, calling model_detail(), model_reject(), model_destroy()...
 *	if (fail)
 *		status = the device's "internal error";
 *	model_command_end(m, status);
 */
enum {
	/* Comes from a timer or a race, as polled counters do: never compared, never failed. */
	MODEL_BACKGROUND = 1,
};

/* Returns true if this is the command that the test wants to fail. */
bool model_command_begin(struct model *m, const char *name, unsigned int flags);
void model_command_end(struct model *m, unsigned int status);

/*
 * Adds "key=value" words to the command's line. They must be the same in every run,
 * so no bus address and no number that depends on timing.
 */
void model_detail(struct model *m, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The driver did what a device would not accept. This fails the test. Also outside commands. */
void model_reject(struct model *m, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A line for people and for grep, which is not compared. */
void model_note(struct model *m, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Objects. The provider's struct starts with a struct model_object. */
struct model_object {
	const struct model_kind *kind;
	uint64_t id;

	/* Private to the shared code. */
	GPtrArray *uses;
	unsigned int users, round;
	bool abandoned;
};

struct model_kind {
	const char *name;
	/* Of the provider's struct; 0 if it has none. */
	size_t size;
	/* The lowest id that model_create() hands out. */
	uint64_t first_id;
	/* Drivers leave it to the reset, so it is no leak. */
	bool until_reset;
	/* Optional: frees what the struct points to. Other objects may be gone already. */
	void (*release)(struct model *m, void *object);
};

/* A zeroed object with the lowest free id. */
void *model_create(struct model *m, const struct model_kind *kind);
/* The same with an id that the driver chose. Rejects one that is taken, and returns NULL. */
void *model_create_id(struct model *m, const struct model_kind *kind, uint64_t id);

/* Both return NULL if there is no such object; model_get() also rejects. */
void *model_find(struct model *m, const struct model_kind *kind, uint64_t id);
void *model_get(struct model *m, const struct model_kind *kind, uint64_t id);

/* The objects of a kind, by rising id. The caller frees the array. */
GPtrArray *model_list(struct model *m, const struct model_kind *kind);

/* @used cannot be destroyed until @user is, or until model_unuse(). */
void model_use(void *user, void *used);
void model_unuse(void *user, void *used);

/*
 * Returns false if @object is NULL, or is in use, which it rejects.
 *
 * Within a command that is being failed the object is abandoned instead. It can still be
 * found, so that the driver may try again, but it is no leak, holds no other object, and
 * gives way to model_create_id().
 */
bool model_destroy(struct model *m, void *object);

#endif
