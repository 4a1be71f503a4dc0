// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 offloads HTB. */
#include "probe.h"
#include <net/pkt_cls.h>

PROBE_STRUCT(tc_htb_qopt_offload);
