// SPDX-License-Identifier: GPL-2.0-only
/* 6.12 exports this to drivers. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(ib_device_get_netdev);
