// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 notes whether a bridge reports its link. */
#include "probe.h"
#include <linux/pci.h>

PROBE_MEMBER(pci_dev, link_active_reporting);
