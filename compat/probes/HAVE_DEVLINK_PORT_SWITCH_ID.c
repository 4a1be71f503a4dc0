// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 lets a devlink port name its netdev and its switch. */
#include "probe.h"
#include <net/devlink.h>

PROBE_ONLY(PROBE_MEMBER(devlink_port_attrs, switch_id));
