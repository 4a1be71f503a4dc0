/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_PCI_H
#define RB_BEFORE_4_19_LINUX_PCI_H

#include_next <linux/pci.h>

/* It only prints. */
#define pcie_print_link_status(pdev) ((void)(pdev))

/* On 4.19, drivers get this one through the header above. */
#include <linux/interrupt.h>

#endif
