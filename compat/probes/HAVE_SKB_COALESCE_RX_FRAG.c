// SPDX-License-Identifier: GPL-2.0-only
/* 3.13 added skb_coalesce_rx_frag(). */
#include "probe.h"
#include <linux/skbuff.h>

PROBE_NAME(skb_coalesce_rx_frag);
