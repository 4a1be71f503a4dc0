// SPDX-License-Identifier: GPL-2.0-only
/* Stable releases of 6.12 added this check of a re-registration. */
#include "probe.h"
#include <rdma/ib_umem.h>

PROBE_NAME(ib_umem_check_rereg);
