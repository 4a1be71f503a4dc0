// SPDX-License-Identifier: GPL-2.0-only
/* 4.8 added work queues. This marks the generation of 4.9. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_STRUCT(ib_wq);
