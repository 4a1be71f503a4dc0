// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 added the sizes of event queues. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(DEVLINK_PARAM_GENERIC_ID_IO_EQ_SIZE);
