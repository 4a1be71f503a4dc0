// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 passes an AH's attributes in a struct, and picks a bond's slave for it. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_STRUCT(rdma_ah_init_attr);
