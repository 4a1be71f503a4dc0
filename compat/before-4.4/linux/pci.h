/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_PCI_H
#define RB_BEFORE_4_4_LINUX_PCI_H

#include_next <linux/pci.h>

#include <linux/delay.h>

#define for_each_pci_msi_entry(vector, pdev) list_for_each_entry(vector, &(pdev)->msi_list, list)

static inline int pci_enable_msix_range(struct pci_dev *pdev, struct msix_entry *entries, int least,
					int most)
{
	/* A positive answer is the number that could be had. */
	while (most >= least) {
		int answer = pci_enable_msix(pdev, entries, most);

		if (answer <= 0)
			return answer ?: most;
		most = answer;
	}
	return -ENOSPC;
}

static inline bool pci_device_is_present(struct pci_dev *pdev)
{
	u16 vendor;

	return !pci_read_config_word(pci_physfn(pdev), PCI_VENDOR_ID, &vendor) && vendor != 0xffff;
}

static inline void pci_wait_for_pending_transaction(struct pci_dev *pdev)
{
	int tries = 7;
	u16 status;

	while (!pcie_capability_read_word(pdev, PCI_EXP_DEVSTA, &status) &&
	       status & PCI_EXP_DEVSTA_TRPND && tries--)
		msleep(100);
}

/* The kernel's lock is private to sysfs. */
#define pci_lock_rescan_remove() ((void)0)
#define pci_unlock_rescan_remove() ((void)0)

static inline int pci_msix_vec_count(struct pci_dev *pdev)
{
	u16 control;

	if (!pdev->msix_cap ||
	    pci_read_config_word(pdev, pdev->msix_cap + PCI_MSIX_FLAGS, &control))
		return -EINVAL;
	return (control & PCI_MSIX_FLAGS_QSIZE) + 1;
}

#endif
