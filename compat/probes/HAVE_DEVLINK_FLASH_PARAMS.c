// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 passes a flash update's arguments in a struct. */
#include "probe.h"
#include <net/devlink.h>

PROBE_STRUCT(devlink_flash_update_params);
