/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_AUXILIARY_BUS_H
#define RB_LINUX_AUXILIARY_BUS_H

#ifndef HAVE_AUXILIARY_BUS
/* The next header is then the baseline's, and each provider has a bus of its own. */
#include <linux/mod_devicetable.h>
#include <linux/module.h>
#include <linux/xarray.h>

#define AUXILIARY_MODULE_PREFIX "auxiliary:"

struct auxiliary_device_id {
	char name[32];
	kernel_ulong_t driver_data;
};

#define RB_PRIVATE(name) __PASTE(__PASTE(rb_, RB_PROVIDER), _##name)
#define auxiliary_device_init RB_PRIVATE(device_init)
#define __auxiliary_device_add RB_PRIVATE(device_add)
#define __auxiliary_driver_register RB_PRIVATE(driver_register)
#define auxiliary_driver_unregister RB_PRIVATE(driver_unregister)
#define device_match_t typeof(int (*)(struct device *, const void *))

/* This kernel's modpost makes no alias of the table, and udev loads a module by its alias. */
#define RB_AUXILIARY_ALIAS(name) MODULE_ALIAS(AUXILIARY_MODULE_PREFIX name)
#else
#include <rb/thunk.h>
#define RB_AUXILIARY_ALIAS(name) RB_NO_THUNK
#endif

#include_next <linux/auxiliary_bus.h>

#ifndef HAVE_AUXILIARY_GET_DRVDATA
#define auxiliary_get_drvdata(adev) dev_get_drvdata(&(adev)->dev)
#define auxiliary_set_drvdata(adev, data) dev_set_drvdata(&(adev)->dev, data)
#endif

#ifndef HAVE_AUXILIARY_SYSFS_IRQ
/* As in a kernel without sysfs. */
#define auxiliary_device_sysfs_irq_add(adev, irq) ((void)(adev), 0)
#define auxiliary_device_sysfs_irq_remove(adev, irq) ((void)(adev))
#endif

#endif
