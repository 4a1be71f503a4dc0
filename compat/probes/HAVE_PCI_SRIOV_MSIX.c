// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 lets the admin size a VF's MSI-X table. */
#include "probe.h"
#include <linux/pci.h>

PROBE_MEMBER(pci_driver, sriov_set_msix_vec_count);
