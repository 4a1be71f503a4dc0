// SPDX-License-Identifier: GPL-2.0-only
/* 5.19 added a queue's statistics. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, get_vendor_vq_stats));
