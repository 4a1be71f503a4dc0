// SPDX-License-Identifier: GPL-2.0-only
/* 3.18 lets a bus attach a device to its power domain. */
#include "probe.h"
#include <linux/pm_domain.h>

PROBE_NAME(dev_pm_domain_attach);
