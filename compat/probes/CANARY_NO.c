// SPDX-License-Identifier: GPL-2.0-only
/* No kernel has this, so any other answer means that no probe can be trusted. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, rb_no_such_member);
