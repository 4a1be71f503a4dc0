// SPDX-License-Identifier: GPL-2.0-only
/* 6.4 recycles without a lock when it knows the pool's NAPI instance. */
#include "probe.h"
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_MEMBER(page_pool_params, napi);
