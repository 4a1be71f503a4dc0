// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 can notify of one namespace's devices, and 5.6 follows a device to another. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(register_netdevice_notifier_dev_net);
