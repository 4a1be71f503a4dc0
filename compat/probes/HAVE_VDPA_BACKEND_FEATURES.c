// SPDX-License-Identifier: GPL-2.0-only
/* 6.6 lets a device add to what vhost offers. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, get_backend_features));
