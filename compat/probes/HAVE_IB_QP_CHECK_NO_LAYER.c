// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 dropped the link layer from ib_modify_qp_is_ok(). */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_CALL(ib_modify_qp_is_ok(0, 0, 0, 0), ib_modify_qp_is_ok(0, 0, 0, 0, 0));
