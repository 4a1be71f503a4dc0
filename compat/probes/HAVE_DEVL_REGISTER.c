// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 registers an instance under its lock, and takes parameters afterwards. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devl_register);
