// SPDX-License-Identifier: GPL-2.0-only
/* 5.6 added optional access flags. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(IB_ACCESS_RELAXED_ORDERING);
