// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 can sync a page for the device, and follow a queue's NUMA node. */
#include "probe.h"
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_MEMBER(page_pool_params, max_len);
