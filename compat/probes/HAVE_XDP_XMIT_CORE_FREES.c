// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 frees what ndo_xdp_xmit did not send. No header shows it, but this came with it. */
#include "probe.h"
#include <linux/bpf.h>

PROBE_MEMBER(bpf_map_ops, map_redirect);
