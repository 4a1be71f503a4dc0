// SPDX-License-Identifier: GPL-2.0-only
/* 4.4 split ib_send_wr by the kind of request. This marks its generation. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_STRUCT(ib_rdma_wr);
