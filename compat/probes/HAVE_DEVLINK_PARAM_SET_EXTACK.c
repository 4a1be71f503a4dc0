// SPDX-License-Identifier: GPL-2.0-only
/* 6.10 passes an extack to a parameter's set callback. */
#include "probe.h"
#include <net/devlink.h>

PROBE_TYPE(*MEMBER(devlink_param, set),
	   int(struct devlink *, u32, struct devlink_param_gset_ctx *, struct netlink_ext_ack *),
	   int(struct devlink *, u32, struct devlink_param_gset_ctx *));
