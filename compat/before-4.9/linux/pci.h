/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_PCI_H
#define RB_BEFORE_4_9_LINUX_PCI_H

#include_next <linux/pci.h>

#include <linux/msi.h>
#include <linux/slab.h>

#define PCI_DEVICE_ID_MELLANOX_CONNECTX3 0x1003
#define PCI_DEVICE_ID_MELLANOX_CONNECTX3_PRO 0x1007
#define PCI_DEVICE_ID_MELLANOX_HERMON_SDR 0x6340
#define PCI_DEVICE_ID_MELLANOX_HERMON_DDR 0x634a
#define PCI_DEVICE_ID_MELLANOX_HERMON_QDR 0x6354
#define PCI_DEVICE_ID_MELLANOX_HERMON_EN 0x6368
#define PCI_DEVICE_ID_MELLANOX_CONNECTX_EN 0x6372
#define PCI_DEVICE_ID_MELLANOX_HERMON_DDR_GEN2 0x6732
#define PCI_DEVICE_ID_MELLANOX_HERMON_QDR_GEN2 0x673c
#define PCI_DEVICE_ID_MELLANOX_CONNECTX_EN_5_GEN2 0x6746
#define PCI_DEVICE_ID_MELLANOX_HERMON_EN_GEN2 0x6750
#define PCI_DEVICE_ID_MELLANOX_CONNECTX_EN_T_GEN2 0x675a
#define PCI_DEVICE_ID_MELLANOX_CONNECTX_EN_GEN2 0x6764
#define PCI_DEVICE_ID_MELLANOX_CONNECTX2 0x676e

/* mana takes no other kind. */
#define PCI_IRQ_MSIX 4

static inline int pci_alloc_irq_vectors(struct pci_dev *pdev, int least, int most, u32 flags)
{
	struct msix_entry *entries;
	int i, count;

	if (flags != PCI_IRQ_MSIX)
		return -EINVAL;
	entries = kcalloc(most, sizeof(*entries), GFP_KERNEL);
	if (!entries)
		return -ENOMEM;
	for (i = 0; i < most; i++)
		entries[i].entry = i;
	count = pci_enable_msix_range(pdev, entries, least, most);
	kfree(entries);
	return count;
}

static inline int pci_irq_vector(struct pci_dev *pdev, unsigned int index)
{
	struct msi_desc *vector;

	for_each_pci_msi_entry(vector,
			       pdev) if (vector->msi_attrib.entry_nr == index) return vector->irq;
	return -EINVAL;
}

#define pci_free_irq_vectors pci_disable_msix

#endif
