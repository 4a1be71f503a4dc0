/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_IF_ETHER_H
#define RB_BEFORE_4_14_LINUX_IF_ETHER_H

#include_next <linux/if_ether.h>

#ifndef ETH_P_IBOE
#define ETH_P_IBOE 0x8915
#endif

#endif
