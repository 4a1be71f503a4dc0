// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 loads the firmware file for the driver. */
#include "probe.h"
#include <net/devlink.h>

PROBE_ONLY(PROBE_MEMBER(devlink_flash_update_params, fw));
