// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 can allocate MSI-X vectors one at a time. */
#include "probe.h"
#include <linux/pci.h>

PROBE_NAME(pci_msix_can_alloc_dyn);
