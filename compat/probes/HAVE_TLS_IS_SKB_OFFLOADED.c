// SPDX-License-Identifier: GPL-2.0-only
/* 6.5 asks this of an skb instead of its socket. */
#include "probe.h"
#include <net/tls.h>

PROBE_NAME(tls_is_skb_tx_device_offloaded);
