// SPDX-License-Identifier: GPL-2.0-only
/* 5.15 takes the device at allocation instead of registration. */
#include "probe.h"
#include <net/devlink.h>

PROBE_CALL(devlink_alloc(NULL, 0, NULL), devlink_alloc(NULL, 0));
