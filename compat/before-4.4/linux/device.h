/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_DEVICE_H
#define RB_BEFORE_4_4_LINUX_DEVICE_H

#include_next <linux/device.h>

#ifndef DEVICE_ATTR_RO
#define DEVICE_ATTR_RO(name) struct device_attribute dev_attr_##name = __ATTR_RO(name)
#endif

#endif
