// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 counts fragments in struct page. An skb's pages can go back to their pool by then. */
#include "probe.h"
#include <linux/mm.h>
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_NAME(page_pool_alloc_frag);
