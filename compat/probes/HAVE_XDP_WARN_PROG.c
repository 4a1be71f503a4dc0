// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 names the device and the program in this warning. */
#include "probe.h"
#include <linux/filter.h>
#include <net/xdp.h>

PROBE_CALL(bpf_warn_invalid_xdp_action(NULL, NULL, 0), bpf_warn_invalid_xdp_action(0));
