// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 allocates a QP in the core. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, size_ib_qp));
