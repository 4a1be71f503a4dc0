// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 checks access flags against the device's capabilities. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_CALL(ib_check_mr_access(NULL, 0), ib_check_mr_access(0));
