// SPDX-License-Identifier: GPL-2.0-only
/* The auxiliary bus, which is the baseline's where the kernel has none. */
#include <linux/auxiliary_bus.h>

#include "check.h"

static int probes, removals, releases;

static int probe(struct auxiliary_device *adev, const struct auxiliary_device_id *id)
{
	auxiliary_set_drvdata(adev, &probes);
	probes++;
	return 0;
}

static void remove(struct auxiliary_device *adev)
{
	removals += auxiliary_get_drvdata(adev) == &probes;
}

static void release(struct device *dev)
{
	releases++;
}

static const struct auxiliary_device_id ids[] = { { .name = KBUILD_MODNAME ".wanted" }, {} };
static struct auxiliary_driver driver = {
	.name = "test", .probe = probe, .remove = remove, .id_table = ids
};
static struct auxiliary_device devices[] = { { .name = "wanted" }, { .name = "other" } };

static void add_and_delete(struct auxiliary_device *adev, struct device *parent)
{
	adev->dev.parent = parent;
	adev->dev.release = release;
	if (!EQUAL(auxiliary_device_init(adev), 0))
		return;
	if (EQUAL(auxiliary_device_add(adev), 0))
		auxiliary_device_delete(adev);
	auxiliary_device_uninit(adev);
}

void check_bus(void)
{
	struct device *parent = root_device_register(KBUILD_MODNAME);

	if (!HOLDS(!IS_ERR(parent)))
		return;
	if (EQUAL(auxiliary_driver_register(&driver), 0)) {
		add_and_delete(&devices[0], parent);
		add_and_delete(&devices[1], parent);
		auxiliary_driver_unregister(&driver);
	}
	EQUAL(probes, 1);
	EQUAL(removals, 1);
	EQUAL(releases, 2);
	root_device_unregister(parent);
}
