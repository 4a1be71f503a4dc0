// SPDX-License-Identifier: GPL-2.0-only
/* 6.1 lets a driver switch precision time measurement off again. */
#include "probe.h"
#include <linux/pci.h>

PROBE_NAME(pci_disable_ptm);
