/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_ETHERDEVICE_H
#define RB_LINUX_ETHERDEVICE_H

#include_next <linux/etherdevice.h>

#ifndef HAVE_ETH_HW_ADDR_SET
#define eth_hw_addr_set(dev, address) ((void)memcpy((dev)->dev_addr, address, ETH_ALEN))
#endif

#ifndef HAVE_ETH_GET_HEADLEN_DEV
#define eth_get_headlen(dev, data, length) eth_get_headlen(data, length)
#endif

#endif
