// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 added page_pool_get_dma_addr(); 5.3 then counted the pages that are out of a pool. */
#include "probe.h"
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_NAME(page_pool_get_dma_addr);
