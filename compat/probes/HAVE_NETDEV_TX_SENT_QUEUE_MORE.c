// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 added __netdev_tx_sent_queue(). */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(__netdev_tx_sent_queue);
