// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 passes a port's attributes in a struct, and can set its function's address. */
#include "probe.h"
#include <net/devlink.h>

PROBE_ONLY(PROBE_CALL(devlink_port_attrs_set(NULL, NULL), ));
