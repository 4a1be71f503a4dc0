// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 widened a port's number. */
#include "verbs.h"

PROBE_VERBS(PROBE_TYPE(*MEMBER(ib_device_ops, query_port),
		       int(struct ib_device *, u32, struct ib_port_attr *),
		       int(struct ib_device *, u8, struct ib_port_attr *)));
