// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.5, a umem could ask for a barrier, which only ia64 had. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_ONLY(PROBE_TYPE(ib_umem_get,
		      struct ib_umem *(struct ib_udata *, unsigned long, size_t, int, int), ));
