// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 notifies of one VLAN at a time, without a transaction. */
#include "probe.h"
#include <net/switchdev.h>

PROBE_MEMBER(switchdev_obj_port_vlan, vid);
