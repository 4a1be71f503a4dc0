// SPDX-License-Identifier: GPL-2.0-only
/* 5.4 split a reload in two. */
#include "probe.h"
#include <net/devlink.h>

PROBE_ONLY(PROBE_MEMBER(devlink_ops, reload_down));
