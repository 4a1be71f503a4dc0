// SPDX-License-Identifier: GPL-2.0-only
/* 4.19 passes a device to pci_reset_bus(), and lets it only try for the locks. */
#include "probe.h"
#include <linux/pci.h>

PROBE_TYPE(pci_reset_bus, int(struct pci_dev *), int(struct pci_bus *));
