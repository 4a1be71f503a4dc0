// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 has drivers register once for the filters of all tunnels. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/flow_offload.h>

PROBE_NAME(flow_indr_dev_register);
