/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_ETHTOOL_H
#define RB_BEFORE_4_4_LINUX_ETHTOOL_H

#include_next <linux/ethtool.h>

#define SPEED_20000 20000
#define SPEED_40000 40000
#define SPEED_56000 56000

/* User space's numbers. */
#define ETH_MODULE_SFF_8636 3
#define ETH_MODULE_SFF_8636_LEN 256
#define ETH_MODULE_SFF_8436 4
#define ETH_MODULE_SFF_8436_LEN 256
#define ETH_RSS_HASH_NO_CHANGE 0
#define ETH_RSS_HASH_TOP 1
#define ETH_RSS_HASH_XOR 2
#define ETHTOOL_TX_COPYBREAK 2

struct ethtool_tunable {
	u32 id;
};

#endif
