// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 lets an instance live in a namespace. Reporters got an extack with that. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_net);
