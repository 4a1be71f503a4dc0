// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 added pci_dev_id(). */
#include "probe.h"
#include <linux/pci.h>

PROBE_NAME(pci_dev_id);
