// SPDX-License-Identifier: GPL-2.0-only
/* 6.7 lets a queue's descriptors have a group of their own. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, get_vq_desc_group));
