// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 can resume a device. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, resume));
