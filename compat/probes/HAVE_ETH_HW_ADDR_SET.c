// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 added eth_hw_addr_set(), and stable kernels have followed. */
#include "probe.h"
#include <linux/etherdevice.h>

PROBE_NAME(eth_hw_addr_set);
