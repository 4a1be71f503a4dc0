// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 dropped the size of process_mad's request. */
#include "verbs.h"

PROBE_VERBS(PROBE_CALL(
	MEMBER(ib_device_ops, process_mad)(NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL),
	MEMBER(ib_device_ops, process_mad)(NULL, 0, 0, NULL, NULL, NULL, 0, NULL, NULL, NULL)));
