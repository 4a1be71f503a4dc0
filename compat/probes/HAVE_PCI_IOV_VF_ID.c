// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 added this, and pci_iov_get_pf_drvdata(). */
#include "probe.h"
#include <linux/pci.h>

PROBE_NAME(pci_iov_vf_id);
