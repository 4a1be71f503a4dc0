// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 dropped alloc_mr's udata. */
#include "verbs.h"

PROBE_VERBS(PROBE_CALL(MEMBER(ib_device_ops, alloc_mr)(NULL, 0, 0),
		       MEMBER(ib_device_ops, alloc_mr)(NULL, 0, 0, NULL)));
