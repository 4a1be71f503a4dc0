// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 renamed page_pool_defrag_page(). */
#include "probe.h"
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_NAME(page_pool_unref_page);
