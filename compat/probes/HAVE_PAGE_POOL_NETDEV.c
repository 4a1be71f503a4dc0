// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 lists a device's pools over netlink. */
#include "probe.h"
#include <net/page_pool.h>
#include <net/page_pool/helpers.h>

PROBE_MEMBER(page_pool_params, netdev);
