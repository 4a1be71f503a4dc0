// SPDX-License-Identifier: GPL-2.0-only
/* 6.0 holds the instance lock in every callback, and has a call under it for all objects. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devl_region_create);
