// SPDX-License-Identifier: GPL-2.0-only
/* 6.1 lets the admin choose a new device's features. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_dev_set_config, device_features));
