// SPDX-License-Identifier: GPL-2.0-only
/* 6.4 passes an extack with an mqprio offload. */
#include "probe.h"
#include <net/pkt_cls.h>
#include <net/pkt_sched.h>

PROBE_MEMBER(tc_mqprio_qopt_offload, extack);
