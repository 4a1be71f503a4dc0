// SPDX-License-Identifier: GPL-2.0-only
/* The PCI function: -device mlx5-model[,link=eth|ib][,chip=4|5][,FEATURE=on]... */
#include "hca.h"
#include "qemu/timer.h"

#define TYPE_HCA "mlx5-model"
#define HCA(object) OBJECT_CHECK(struct hca, object, TYPE_HCA)

/* The initialization segment. What is not listed reads as zero: ready and healthy. */
enum {
	REG_FIRMWARE = 0x0,
	REG_INTERFACE = 0x4,
	REG_QUEUE_HIGH = 0x10,
	REG_QUEUE_LOW = 0x14,
	REG_COMMAND_DOORBELL = 0x18,
	REG_INITIALIZING = 0x1fc,
	REG_TIMER_HIGH = 0x1000,
	REG_TIMER_LOW = 0x1004,
	REG_HEARTBEAT = 0x1010,
};

enum {
	UAR_SIZE = 0x1000,
	UAR_CQ_ARM = 0x20,
	UAR_EQ_ARM = 0x40,
	UAR_EQ_UPDATE = 0x48,
	UAR_SEND = 0x800,
	UAR_SEND_SIZE = 0x100,
};

static uint64_t bar_read(void *opaque, hwaddr address, unsigned int size G_GNUC_UNUSED)
{
	struct hca *hca = opaque;

	switch (address) {
	case REG_FIRMWARE:
		return 28 << 16 | (hca->chip == 4 ? 12 : 16);
	case REG_INTERFACE:
		return 5 << 16 | 1000;
	case REG_QUEUE_LOW:
		/* Whether the interface is disabled, and 32 slots of 64 bytes. */
		return (uint32_t)hca->command_queue | hca->crashed << 8 | 5 << 4 | 6;
	case REG_INITIALIZING:
		return hca->embedded << 23;
	case REG_TIMER_HIGH:
		return qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL) >> 32;
	case REG_TIMER_LOW:
		return (uint32_t)qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
	case REG_HEARTBEAT:
		return ++hca->heartbeat & 0xffffff;
	}
	return 0;
}

static void uar_write(struct hca *hca, uint32_t uar, hwaddr offset, uint64_t value,
		      unsigned int size)
{
	if (!model_get(&hca->model, &uar_kind, uar))
		return;
	if (offset == UAR_CQ_ARM && size == 8) {
		cq_doorbell(hca, value & 0xffffff, value >> 32 & 0xffffff);
		/* The driver has just refilled its ring. */
		model_wire_kick(&hca->wire);
	} else if ((offset == UAR_EQ_ARM || offset == UAR_EQ_UPDATE) && size == 4) {
		eq_doorbell(hca, value, offset == UAR_EQ_ARM);
	} else if (offset < UAR_SEND || size != 8) {
		model_reject(&hca->model, "write of %u bytes at 0x%" HWADDR_PRIx " of a UAR", size,
			     offset);
	} else if (offset % UAR_SEND_SIZE == 0) {
		/* The rest of a BlueFlame write repeats what the ring holds. */
		send_doorbell(hca, uar, (uint32_t)value >> 8);
	}
}

static void bar_write(void *opaque, hwaddr address, uint64_t value, unsigned int size)
{
	struct hca *hca = opaque;

	/* After a crash nothing is heard until the driver sets up a new command queue. */
	hca->crashed &= address != REG_QUEUE_HIGH;
	if (hca->crashed)
		return;
	if (address >= FIRST_UAR * UAR_SIZE)
		uar_write(hca, address / UAR_SIZE, address % UAR_SIZE, value, size);
	else if (address == REG_QUEUE_HIGH)
		hca->command_queue = deposit64(hca->command_queue, 32, 32, value);
	else if (address == REG_QUEUE_LOW)
		hca->command_queue = deposit64(hca->command_queue, 0, 32, value & ~0xfff);
	else if (address == REG_COMMAND_DOORBELL)
		command_doorbell(hca, value);
	else
		model_reject(&hca->model, "write to register 0x%" HWADDR_PRIx, address);
}

static const MemoryRegionOps bar_ops = {
	.read = bar_read,
	.write = bar_write,
	.endianness = DEVICE_BIG_ENDIAN,
	.valid = { .min_access_size = 1, .max_access_size = 8 },
	.impl = { .min_access_size = 1, .max_access_size = 8 },
};

void hca_poll_later(struct hca *hca)
{
	if (!timer_pending(hca->poll))
		timer_mod(hca->poll, qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL) + 10);
}

static void hca_poll(void *opaque)
{
	struct hca *hca = opaque;

	model_wire_kick(&hca->wire);
}

static void hca_reset(struct model *m)
{
	struct hca *hca = HCA(m);

	hca->state = HCA_DISABLED;
	hca->switch_table = hca->root_table = 0;
	hca->subfunction = (struct subfunction){};
	for (unsigned int type = 0; type < CAP_TYPES; type++)
		caps_fill(hca, type, hca->caps[type]);
	port_reset(hca);
	model_wire_flush(&hca->wire);
}

/* modelctl plug [FUNCTION] | unplug [FUNCTION] | crash | rate CODE */
static bool hca_control(struct model *m, char **words, GString *reply G_GNUC_UNUSED)
{
	if (!strcmp(words[0], "plug") || !strcmp(words[0], "unplug")) {
		if (words[1] && g_ascii_digit_value(words[1][0]) != PCI_FUNC(m->pci.devfn))
			return false;
		port_set_link(HCA(m), !strcmp(words[0], "plug"));
	} else if (!strcmp(words[0], "crash")) {
		model_abandon_all(m);
		model_reset(m);
		HCA(m)->crashed = true;
	} else if (!strcmp(words[0], "rate") && words[1]) {
		return g_ascii_string_to_unsigned(words[1], 10, 0, 15, &HCA(m)->reported_rate,
						  NULL);
	} else {
		return false;
	}
	return true;
}

static void hca_realize(PCIDevice *pci, Error **errp)
{
	struct hca *hca = HCA(pci);

	hca->ib = !g_strcmp0(hca->link, "ib");
	if ((hca->link && !hca->ib && strcmp(hca->link, "eth")) || hca->chip < 4 || hca->chip > 5) {
		error_setg(errp, "link must be eth or ib, and chip 4 or 5");
		return;
	}
	pci_config_set_device_id(pci->config, (hca->chip == 4 ? 0x1013 : 0x1017) + hca->vf);
	if (hca->ib)
		pci_config_set_class(pci->config, 0x0207);

	memory_region_init_io(&hca->bar, OBJECT(hca), &bar_ops, hca, "mlx5",
			      pow2ceil(FIRST_UAR + (1 << LOG_UARS)) * UAR_SIZE);
	if (hca->hidden)
		pci_set_long(pci->config + PCI_VENDOR_ID, UINT32_MAX);
	else
		pci_register_bar(pci, 0,
				 PCI_BASE_ADDRESS_MEM_TYPE_64 | PCI_BASE_ADDRESS_MEM_PREFETCH,
				 &hca->bar);
	if ((hca->subfunctions && !subfunction_attach(hca, errp)) ||
	    msix_init_exclusive_bar(pci, VECTORS, 4, errp))
		return;
	for (unsigned int vector = 0; vector < VECTORS; vector++)
		msix_vector_use(pci, vector);

	hca->poll = timer_new_ms(QEMU_CLOCK_VIRTUAL, hca_poll, hca);
	model_wire_init(&hca->wire, &hca->model, receive_frame);
	rdma_init(&hca->rdma, &hca->model, &hca_rdma_ops);
	hca->model.reset = hca_reset;
	hca->model.control = hca_control;
	hca_reset(&hca->model);
}

static Property hca_properties[] = {
	DEFINE_PROP_STRING("link", struct hca, link),
	DEFINE_PROP_BOOL("vf", struct hca, vf, false),
	DEFINE_PROP_BOOL("vxlan", struct hca, vxlan, false),
	DEFINE_PROP_BOOL("dual", struct hca, dual, false),
	DEFINE_PROP_BOOL("meters", struct hca, meters, false),
	DEFINE_PROP_BOOL("memic", struct hca, memic, false),
	DEFINE_PROP_BOOL("embedded", struct hca, embedded, false),
	DEFINE_PROP_BOOL("implicit", struct hca, implicit, false),
	DEFINE_PROP_BOOL("tracking", struct hca, tracking, false),
	DEFINE_PROP_BOOL("subfunctions", struct hca, subfunctions, false),
	DEFINE_PROP_BOOL("hidden", struct hca, hidden, false),
	DEFINE_PROP_UINT8("chip", struct hca, chip, 5),
	DEFINE_PROP_END_OF_LIST(),
};

static void hca_class_init(ObjectClass *class, void *data G_GNUC_UNUSED)
{
	PCIDeviceClass *pci = PCI_DEVICE_CLASS(class);

	pci->realize = hca_realize;
	pci->vendor_id = 0x15b3;
	pci->device_id = 0x1017;
	pci->class_id = PCI_CLASS_NETWORK_ETHERNET;
	device_class_set_props(DEVICE_CLASS(class), hca_properties);
}

static const TypeInfo hca_types[] = { {
	.name = TYPE_HCA,
	.parent = TYPE_MODEL,
	.instance_size = sizeof(struct hca),
	.class_init = hca_class_init,
} };

DEFINE_TYPES(hca_types)
