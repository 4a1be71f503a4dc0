// SPDX-License-Identifier: GPL-2.0-only
/* 6.15, and stable 6.12, renamed netns_local, which 6.12 made of a feature flag. */
#include "probe.h"
#include <linux/netdevice.h>

PROBE_MEMBER(net_device, netns_immutable);
