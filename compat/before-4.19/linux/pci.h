/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_PCI_H
#define RB_BEFORE_4_19_LINUX_PCI_H

#include_next <linux/pci.h>

/* It only prints. */
#define pcie_print_link_status(pdev) ((void)(pdev))

/* In Mb/s, of the slowest speed and the fewest lanes on the way to the root, or 0. */
#define pcie_bandwidth_available(pdev, device, slowest, fewest)      \
	({                                                           \
		enum pci_bus_speed rb_speed;                         \
		enum pcie_link_width rb_lanes;                       \
                                                                     \
		pcie_get_minimum_link(pdev, &rb_speed, &rb_lanes) || \
				rb_lanes == PCIE_LNK_WIDTH_UNKNOWN ? \
			0 :                                          \
		rb_speed == PCIE_SPEED_2_5GT ? 2000 * rb_lanes :     \
		rb_speed == PCIE_SPEED_5_0GT ? 4000 * rb_lanes :     \
		rb_speed == PCIE_SPEED_8_0GT ? 7877 * rb_lanes :     \
					       0;                    \
	})

#ifndef pci_err
#define pci_err(pdev, ...) dev_err(&(pdev)->dev, __VA_ARGS__)
#endif

/* The kernel cannot tell whether the way to the root carries atomics, so they stay off. */
#define pci_enable_atomic_ops_to_root(pdev, sizes) (-EOPNOTSUPP)

/* On 4.19, drivers get this one through the header above. */
#include <linux/interrupt.h>

#endif
