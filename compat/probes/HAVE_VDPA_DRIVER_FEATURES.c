// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 tells a device's features from those that were negotiated. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, get_driver_features));
