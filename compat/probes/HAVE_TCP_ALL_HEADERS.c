// SPDX-License-Identifier: GPL-2.0-only
/* 6.0 added this. */
#include "probe.h"
#include <linux/tcp.h>

PROBE_NAME(skb_tcp_all_headers);
