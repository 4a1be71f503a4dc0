// SPDX-License-Identifier: GPL-2.0-only
/* 6.10 lets devlink set a function's number of event queues. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(DEVLINK_PORT_FN_ATTR_MAX_IO_EQS);
