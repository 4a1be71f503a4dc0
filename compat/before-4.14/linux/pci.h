/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_PCI_H
#define RB_BEFORE_4_14_LINUX_PCI_H

#include_next <linux/pci.h>

#include <linux/delay.h>
/* On 4.14, drivers get this one through the header above. */
#include <linux/vmalloc.h>

static inline void pcie_flr(struct pci_dev *pdev)
{
	pci_wait_for_pending_transaction(pdev);
	pcie_capability_set_word(pdev, PCI_EXP_DEVCTL, PCI_EXP_DEVCTL_BCR_FLR);
	msleep(100);
}

#endif
