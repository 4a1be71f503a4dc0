// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 passes the device to eth_get_headlen(). */
#include "probe.h"
#include <linux/etherdevice.h>

PROBE_ONLY(PROBE_CALL(eth_get_headlen(NULL, NULL, 0), ));
