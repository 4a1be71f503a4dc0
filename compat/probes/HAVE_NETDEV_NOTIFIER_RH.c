// SPDX-License-Identifier: GPL-2.0-only
/* EL7 passes a notifier more than the device, as 3.11 does, only if asked by another call. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_NAME(register_netdevice_notifier_rh);
