// SPDX-License-Identifier: GPL-2.0-only
/* 5.19 puts queues in groups, each with an address space. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, get_vq_group));
