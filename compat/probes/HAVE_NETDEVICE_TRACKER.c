// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 can track references to a netdev. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(netdevice_tracker);
