// SPDX-License-Identifier: GPL-2.0-only
/* 5.4 added accessors for a fragment's offset. */
#include "probe.h"
#include <linux/skbuff.h>

PROBE_NAME(skb_frag_off_set);
