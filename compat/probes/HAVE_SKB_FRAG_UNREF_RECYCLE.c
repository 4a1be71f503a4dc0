// SPDX-License-Identifier: GPL-2.0-only
/* 5.14 asks whether a fragment goes back to a pool. */
#include "probe.h"
#include <linux/skbuff.h>
#include <linux/skbuff_ref.h>

PROBE_CALL(__skb_frag_unref(NULL, false), __skb_frag_unref(NULL));
