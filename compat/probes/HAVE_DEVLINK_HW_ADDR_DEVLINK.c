// SPDX-License-Identifier: GPL-2.0-only
/* From 5.9 to 5.14, a port function's callbacks took the instance too. */
#include "probe.h"
#include <net/devlink.h>

PROBE_ONLY(PROBE_TYPE(*MEMBER(devlink_ops, port_function_hw_addr_get),
		      int(struct devlink *, struct devlink_port *, u8 *, int *,
			  struct netlink_ext_ack *), ));
