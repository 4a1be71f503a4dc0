// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 widened a port's speed, for NDR. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_TYPE(MEMBER(ib_port_attr, active_speed), u16, u8);
