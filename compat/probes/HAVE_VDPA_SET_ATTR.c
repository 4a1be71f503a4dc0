// SPDX-License-Identifier: GPL-2.0-only
/* 6.12 can change a device's address. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_mgmtdev_ops, dev_set_attr));
