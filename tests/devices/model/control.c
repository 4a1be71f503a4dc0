// SPDX-License-Identifier: GPL-2.0-only
#include "log.h"
#include "control.h"
#include "sysemu/cpu-timers.h"

#define TYPE_CONTROL "model-control"

struct control {
	PCIDevice pci;
	MemoryRegion bar;
	char *log_path;
	char text[CONTROL_SIZE];
};

struct request {
	char **words;
	GString *reply;
	bool known, failed;
};

static int ask_model(Object *object, void *opaque)
{
	struct model *m = (struct model *)object_dynamic_cast(object, TYPE_MODEL);
	struct request *request = opaque;

	if (!m)
		return 0;
	if (g_str_equal(request->words[0], "left")) {
		unsigned int leaks = objects_report(m);

		if (leaks)
			g_string_append_printf(request->reply, "%u objects are left", leaks);
		request->failed |= leaks;
	} else if (g_str_equal(request->words[0], "reset")) {
		model_reset(m);
	} else if (!m->control || !m->control(m, request->words, request->reply)) {
		return 0;
	}
	request->known = true;
	return 0;
}

static bool serve(char **words, GString *reply)
{
	struct request request = { .words = words, .reply = reply };

	if (!words[0])
		return false;
	if (g_str_equal(words[0], "phase") && words[1]) {
		log_phase(words[1]);
	} else if (g_str_equal(words[0], "fail") && words[1]) {
		fault_arm(g_ascii_strtoull(words[1], NULL, 10));
	} else if (g_str_equal(words[0], "spare") && words[1]) {
		fault_spare(words[1]);
	} else if (g_str_equal(words[0], "only") && words[1]) {
		return fault_only(words[1]);
	} else if (g_str_equal(words[0], "outcome")) {
		g_string_append(reply, fault_outcome());
	} else if (g_str_equal(words[0], "count")) {
		g_string_append_printf(reply, "%u", log_count());
	} else if (g_str_equal(words[0], "instructions") && icount_enabled()) {
		g_string_append_printf(reply, "%" PRId64, icount_get_raw());
	} else {
		object_child_foreach_recursive(object_get_root(), ask_model, &request);
		if (!request.known)
			g_string_append_printf(reply, "no model serves '%s'", words[0]);
		return request.known && !request.failed;
	}
	return true;
}

static uint64_t control_read(void *opaque, hwaddr offset, unsigned int size)
{
	return (uint8_t)((struct control *)opaque)->text[offset];
}

static void control_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	struct control *control = opaque;

	control->text[offset] = value;
	if (!value) {
		g_auto(GStrv) words = g_strsplit(control->text, " ", -1);
		g_autoptr(GString) reply = g_string_new(NULL);
		bool ok = serve(words, reply);

		snprintf(control->text, sizeof(control->text), "%c%s", ok ? '+' : '-', reply->str);
	}
}

static const MemoryRegionOps control_ops = {
	.read = control_read,
	.write = control_write,
	.endianness = DEVICE_LITTLE_ENDIAN,
	.impl.max_access_size = 1,
};

static void control_realize(PCIDevice *pci, Error **errp)
{
	struct control *control = (struct control *)pci;

	if (!control->log_path || !log_open(control->log_path)) {
		error_setg(errp, "log= must name a file that can be written");
		return;
	}
	memory_region_init_io(&control->bar, OBJECT(pci), &control_ops, control, TYPE_CONTROL,
			      CONTROL_SIZE);
	pci_register_bar(pci, 0, PCI_BASE_ADDRESS_SPACE_MEMORY, &control->bar);
}

static Property control_properties[] = {
	DEFINE_PROP_STRING("log", struct control, log_path),
	DEFINE_PROP_END_OF_LIST(),
};

static void control_class_init(ObjectClass *class, void *data)
{
	PCIDeviceClass *pci = PCI_DEVICE_CLASS(class);

	pci->realize = control_realize;
	pci->vendor_id = PCI_VENDOR_ID_REDHAT;
	pci->device_id = PCI_DEVICE_ID_REDHAT_TEST;
	pci->class_id = PCI_CLASS_OTHERS << 8;
	device_class_set_props(DEVICE_CLASS(class), control_properties);
}

static const TypeInfo control_types[] = { {
	.name = TYPE_CONTROL,
	.parent = TYPE_PCI_DEVICE,
	.instance_size = sizeof(struct control),
	.class_init = control_class_init,
	.interfaces = (InterfaceInfo[]){ { INTERFACE_CONVENTIONAL_PCI_DEVICE }, {} },
} };

DEFINE_TYPES(control_types)
