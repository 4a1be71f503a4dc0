// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 shares this with drivers. */
#include "probe.h"
#include <rdma/ib_mad.h>
#include <rdma/ib_smi.h>

PROBE_NAME(ib_init_query_mad);
