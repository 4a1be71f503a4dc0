// SPDX-License-Identifier: GPL-2.0-only
/* 4.17 tells whether a device came back from a reset. */
#include "probe.h"
#include <linux/pci.h>

PROBE_ONLY(PROBE_TYPE(pcie_flr, int(struct pci_dev *), ));
