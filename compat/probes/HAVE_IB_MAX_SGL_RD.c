// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 added this limit. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_device_attr, max_sgl_rd);
