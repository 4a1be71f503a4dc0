/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_PCI_H
#define RB_LINUX_PCI_H

#include_next <linux/pci.h>

/* On the baseline, drivers get this one through the header above. */
#include <linux/cpu.h>

#ifndef HAVE_PCI_MSIX_ALLOC_DYN
/* As on a platform that cannot: the driver then allocates all of its vectors at the start. */
struct msi_map {
	int index;
	int virq;
};

#define pci_msix_can_alloc_dyn(pdev) ((void)(pdev), false)
#define pci_msix_alloc_irq_at(pdev, at, affinity) ((struct msi_map){ .index = -EOPNOTSUPP })
#define pci_msix_free_irq(pdev, map) WARN_ON_ONCE(1)
#endif

#endif
