// SPDX-License-Identifier: GPL-2.0-only
/* 5.6 passes the device instead of udata. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/ib_umem.h>

PROBE_ONLY(PROBE_TYPE(ib_umem_get,
		      struct ib_umem *(struct ib_device *, unsigned long, size_t, int), ));
