// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 takes a device's name and its group of attributes at registration. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(rdma_set_device_sysfs_group);
