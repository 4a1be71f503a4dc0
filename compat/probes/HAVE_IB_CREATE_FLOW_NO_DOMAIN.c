// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 dropped create_flow's domain. */
#include "verbs.h"

PROBE_VERBS(PROBE_CALL(MEMBER(ib_device_ops, create_flow)(NULL, NULL, NULL),
		       MEMBER(ib_device_ops, create_flow)(NULL, NULL, 0, NULL)));
