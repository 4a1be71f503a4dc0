// SPDX-License-Identifier: GPL-2.0-only
/* 6.7 lets mappings outlast a reset. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, compat_reset));
