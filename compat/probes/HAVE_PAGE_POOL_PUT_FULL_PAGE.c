// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 added this. */
#include "probe.h"
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_NAME(page_pool_put_full_page);
