// SPDX-License-Identifier: GPL-2.0-only
/* 5.4 gave an on-demand umem children, and 5.5 stopped invalidating it through the device. */
#include "verbs.h"
#include <rdma/ib_umem_odp.h>

PROBE_VERBS(PROBE_ONLY(PROBE_ASSERT(sizeof(MEMBER(ib_umem_odp, is_implicit_odp)) &&
				    sizeof(MEMBER(ib_device_ops, invalidate_range)))));
