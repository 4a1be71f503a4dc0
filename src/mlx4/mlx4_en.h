/* SPDX-License-Identifier: GPL-2.0-only */
/* Precompiled for mlx4_en: headers that most of its files include. */
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/etherdevice.h>
#include <linux/ethtool.h>
#include <linux/if_vlan.h>
#include <linux/mlx4/device.h>
#include <linux/mlx4/qp.h>
#include <linux/irq.h>
#include <linux/ptp_clock_kernel.h>
#include <net/ip.h>
#include <net/xdp.h>
