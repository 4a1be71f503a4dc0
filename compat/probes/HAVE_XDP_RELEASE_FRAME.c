// SPDX-License-Identifier: GPL-2.0-only
/* Until 6.4, an skb made of an XDP frame took the frame's page away from its pool. */
#include "probe.h"
#include <net/xdp.h>

PROBE_NAME(xdp_release_frame);
