// SPDX-License-Identifier: GPL-2.0-only
/* EL7 keeps the newer DCB callbacks in a table of their own. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/dcbnl.h>

PROBE_STRUCT(dcbnl_rtnl_ops_ext);
