// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 put parameters under the instance lock. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devl_params_register);
