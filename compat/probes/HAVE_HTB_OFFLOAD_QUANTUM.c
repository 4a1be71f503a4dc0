// SPDX-License-Identifier: GPL-2.0-only
/* 6.6 leaves HTB's quantum, and 6.5 its priority, to the driver to refuse. */
#include "probe.h"
#include <net/pkt_cls.h>

PROBE_ONLY(PROBE_MEMBER(tc_htb_qopt_offload, quantum));
