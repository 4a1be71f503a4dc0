// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 added this. */
#include "probe.h"
#include <linux/skbuff.h>

PROBE_NAME(napi_build_skb);
