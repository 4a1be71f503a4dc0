// SPDX-License-Identifier: GPL-2.0-only
/* 6.2 added this. The macro before it makes gcc 12 warn. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

PROBE_NAME(rdma_udata_to_uverbs_attr_bundle);
