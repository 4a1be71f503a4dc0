// SPDX-License-Identifier: GPL-2.0-only
/* The PCI function: its registers, its doorbells, and what a test can do to it. */
#include "mlx4.h"
#include "qemu/units.h"

#define TYPE_MLX4 "mlx4-model"
#define MLX4(object) OBJECT_CHECK(struct mlx4, object, TYPE_MLX4)

enum {
	REG_HCR = 0x80680,
	REG_OWNER = 0x8069c,
	REG_RESET = 0xf0010,
	REG_RESET_SEMAPHORE = 0xf03fc,

	/* In a VF's first doorbell page. */
	COMM_WRITTEN = 0x0,
	COMM_REPLY = 0x4,
	COMM_CAPABILITIES = 0x8,
	COMM_FLAGS = 0xc,

	UAR_SEND = 0x14,
	UAR_CQ = 0x20,
	UAR_EQ = 0x800,
};

#define COMM_CAN_RESET BIT(30)
#define COMM_RESET_REQUEST BIT(16)
#define COMM_RESET_ACK BIT(8)
#define COMM_INTERNAL_ERROR BIT(17)

static void reset_state(struct model *m)
{
	struct mlx4 *d = MLX4(m);

	memset(&d->s, 0, sizeof(d->s));
	model_wire_flush(&d->wire);
	firmware_reset(d);
}

static void reset_function(struct mlx4 *d)
{
	if (d->s.broken)
		model_abandon_all(&d->model);
	model_reset(&d->model);
}

static uint64_t read_register(void *opaque, hwaddr offset, unsigned int size)
{
	struct mlx4 *d = opaque;
	bool owned = d->owned;

	switch (offset) {
	case REG_HCR ... REG_OWNER - 4:
		return d->s.hcr[(offset - REG_HCR) / 4];
	case REG_OWNER:
		d->owned = true;
		return owned;
	case REG_CLOCK:
		return clock_now() >> 32;
	case REG_CLOCK + 4:
		return (uint32_t)clock_now();
	case REG_ERROR_BUFFER:
		return d->s.crashed;
	case REG_RESET_SEMAPHORE:
		return 0;
	}
	return reject(d, 0, "read of register %#" HWADDR_PRIx, offset);
}

static void write_register(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	struct mlx4 *d = opaque;

	if (offset >= REG_HCR && offset < REG_OWNER)
		hcr_write(d, (offset - REG_HCR) / 4, value);
	else if (offset == REG_OWNER && !value)
		d->owned = false;
	else if (offset == REG_RESET && value == 1)
		reset_function(d);
	else
		model_reject(&d->model, "write to register %#" HWADDR_PRIx, offset);
}

static uint64_t read_doorbell(void *opaque, hwaddr offset, unsigned int size)
{
	struct mlx4 *d = opaque;

	if (d->vf) {
		switch (offset) {
		case COMM_WRITTEN:
			return d->s.comm.written;
		case COMM_REPLY:
			return d->s.comm.reply | (d->s.crashed ? COMM_INTERNAL_ERROR : 0);
		case COMM_CAPABILITIES:
			return COMM_CAN_RESET;
		case COMM_FLAGS:
			return d->s.comm.flags;
		}
	}
	return reject(d, 0, "read of doorbell %#" HWADDR_PRIx, offset);
}

static void write_doorbell(void *opaque, hwaddr address, uint64_t value, unsigned int size)
{
	unsigned int page = address >> PAGE_SHIFT_4K, offset = address % BIT(PAGE_SHIFT_4K);
	struct mlx4 *d = opaque;

	if (d->vf && address == COMM_WRITTEN) {
		comm_write(d, value);
	} else if (d->vf && address == COMM_FLAGS) {
		reset_function(d);
		d->s.comm.flags = value & COMM_RESET_REQUEST ? value | COMM_RESET_ACK : 0;
	} else if (d->s.stage != STAGE_OPEN) {
		/* After a reset for an error, the driver goes on until it has been told. */
		model_note(&d->model, "doorbell while closed");
	} else if (page >= UARS) {
		/* The ring has the same WQE, so the QP number in its second word is enough. */
		if (offset % BIT(LOG_BLUEFLAME_SIZE - 1) == 4)
			send_doorbell(d, page - UARS, value >> 8);
	} else if (page < RESERVED_UARS && offset >= UAR_EQ && offset < UAR_EQ + 4 * 8) {
		eq_doorbell(d, page * 4 + (offset - UAR_EQ) / 8, value);
	} else if (offset == UAR_SEND) {
		send_doorbell(d, page, value >> 8);
	} else if (offset == UAR_CQ) {
		d->s.cq_doorbell = value;
	} else if (offset == UAR_CQ + 4) {
		cq_doorbell(d, page, d->s.cq_doorbell, value);
		/* Posting receive buffers rings no doorbell, but a poll ends with this one. */
		model_wire_kick(&d->wire);
	} else {
		model_reject(&d->model, "write to doorbell %#" HWADDR_PRIx, address);
	}
}

static const MemoryRegionOps register_ops = {
	.read = read_register,
	.write = write_register,
	.endianness = DEVICE_BIG_ENDIAN,
	.valid = { .min_access_size = 4, .max_access_size = 4 },
};

static const MemoryRegionOps doorbell_ops = {
	.read = read_doorbell,
	.write = write_doorbell,
	.endianness = DEVICE_BIG_ENDIAN,
	.valid = { .min_access_size = 4, .max_access_size = 8 },
	.impl = { .min_access_size = 4, .max_access_size = 4 },
};

static bool set_counter(struct mlx4 *d, char **words)
{
	uint64_t value[5];

	if (g_strv_length(words) != ARRAY_SIZE(value))
		return false;
	for (size_t i = 0; i < ARRAY_SIZE(value); i++)
		if (!g_ascii_string_to_unsigned(words[i], 10, 0, i ? UINT64_MAX : COUNTERS - 1,
						&value[i], NULL))
			return false;
	d->s.counters[value[0]] = (struct counter){ value[1], value[2], value[3], value[4] };
	return true;
}

/* plug | unplug | crash | counter INDEX RX_FRAMES RX_BYTES TX_FRAMES TX_BYTES */
static bool control(struct model *m, char **words, GString *reply)
{
	struct mlx4 *d = MLX4(m);

	if (!strcmp(words[0], "counter"))
		return set_counter(d, words + 1);
	if (!strcmp(words[0], "plug") || !strcmp(words[0], "unplug"))
		port_set_cable(d, !strcmp(words[0], "plug"));
	else if (!strcmp(words[0], "crash"))
		d->s.crashed = d->s.broken = true;
	else
		return false;
	return true;
}

static void realize(PCIDevice *pci, Error **error)
{
	const int bar_type = PCI_BASE_ADDRESS_SPACE_MEMORY | PCI_BASE_ADDRESS_MEM_TYPE_64;
	struct mlx4 *d = MLX4(pci);

	if (d->vf) {
		pci_config_set_device_id(pci->config, 0x1004);
	} else {
		memory_region_init_io(&d->registers, OBJECT(d), &register_ops, d, "registers", MiB);
		pci_register_bar(pci, 0, bar_type, &d->registers);
	}
	memory_region_init_io(&d->doorbells, OBJECT(d), &doorbell_ops, d, "doorbells",
			      2 * UARS << PAGE_SHIFT_4K);
	pci_register_bar(pci, 2, bar_type | PCI_BASE_ADDRESS_MEM_PREFETCH, &d->doorbells);
	if (msix_init_exclusive_bar(pci, VECTORS, 4, error))
		return;
	for (int i = 0; i < VECTORS; i++)
		msix_vector_use(pci, i);

	d->model.reset = reset_state;
	d->model.control = control;
	model_wire_init(&d->wire, &d->model, ethernet_receive);
	rdma_init(&d->rdma, &d->model, &mlx4_rdma_ops);
	reset_state(&d->model);
}

static Property properties[] = {
	DEFINE_PROP_BOOL("vf", struct mlx4, vf, false),
	DEFINE_PROP_BOOL("ib", struct mlx4, ib, false),
	DEFINE_PROP_BOOL("vxlan", struct mlx4, vxlan, false),
	DEFINE_PROP_END_OF_LIST(),
};

static void class_init(ObjectClass *class, void *data)
{
	PCIDeviceClass *pci = PCI_DEVICE_CLASS(class);

	pci->realize = realize;
	pci->vendor_id = 0x15b3;
	pci->device_id = 0x1007;
	pci->class_id = PCI_CLASS_NETWORK_OTHER;
	device_class_set_props(DEVICE_CLASS(class), properties);
}

static const TypeInfo types[] = { {
	.name = TYPE_MLX4,
	.parent = TYPE_MODEL,
	.instance_size = sizeof(struct mlx4),
	.class_init = class_init,
} };

DEFINE_TYPES(types)
