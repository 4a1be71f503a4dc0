// SPDX-License-Identifier: GPL-2.0-only
/* 5.0 added skb_is_gso_tcp(). */
#include "probe.h"
#include <linux/skbuff.h>

PROBE_NAME(skb_is_gso_tcp);
