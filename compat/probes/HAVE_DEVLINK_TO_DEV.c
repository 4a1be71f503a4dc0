// SPDX-License-Identifier: GPL-2.0-only
/* 5.16 hid struct devlink. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_to_dev);
