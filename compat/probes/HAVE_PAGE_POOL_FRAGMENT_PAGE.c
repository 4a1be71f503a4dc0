// SPDX-License-Identifier: GPL-2.0-only
/* 5.18 lets a driver count the fragments of a page itself. */
#include "probe.h"
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_NAME(page_pool_fragment_page);
