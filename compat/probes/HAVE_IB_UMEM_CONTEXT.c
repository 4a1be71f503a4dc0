// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.4, a umem reached its device through the user context. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_MEMBER(ib_umem, context);
