// SPDX-License-Identifier: GPL-2.0-only
/* 6.11 named the first attribute id after the two for udata. */
#include "probe.h"
#include <rdma/ib_user_ioctl_cmds.h>

PROBE_NAME(UVERBS_ID_DRIVER_NS_WITH_UHW);
