// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 gave mana_ib its driver id. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(RDMA_DRIVER_MANA);
