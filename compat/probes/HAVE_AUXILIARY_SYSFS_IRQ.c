// SPDX-License-Identifier: GPL-2.0-only
/* 6.11 lists an auxiliary device's interrupts in sysfs. */
#include "probe.h"
#include <linux/auxiliary_bus.h>

PROBE_NAME(auxiliary_device_sysfs_irq_add);
