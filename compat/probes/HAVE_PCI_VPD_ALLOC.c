// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 added this. */
#include "probe.h"
#include <linux/pci.h>

PROBE_NAME(pci_vpd_alloc);
