// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 passes a port's attributes in a struct, and can set its function's address. */
#include "probe.h"
#include <net/devlink.h>

PROBE_CALL(devlink_port_attrs_set(NULL, NULL),
	   devlink_port_attrs_set(NULL, 0, 0, false, 0, NULL, 0));
