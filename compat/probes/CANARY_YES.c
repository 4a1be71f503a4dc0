// SPDX-License-Identifier: GPL-2.0-only
/* Every kernel has this, so any other answer means that no probe can be trusted. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(register_netdev);
