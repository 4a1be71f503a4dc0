// SPDX-License-Identifier: GPL-2.0-only
/* 6.5 added this. */
#include "probe.h"
#include <linux/skbuff.h>

PROBE_NAME(skb_frag_fill_page_desc);
