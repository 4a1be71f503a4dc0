// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 dumps binary data of any size. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_fmsg_binary_pair_nest_start);
