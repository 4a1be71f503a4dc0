/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_ETHERDEVICE_H
#define RB_BEFORE_4_4_LINUX_ETHERDEVICE_H

#include_next <linux/etherdevice.h>

#define ether_addr_copy(to, from) ((void)memcpy(to, from, ETH_ALEN))

#endif
