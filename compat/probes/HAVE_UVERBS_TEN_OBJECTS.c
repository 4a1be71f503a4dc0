// SPDX-License-Identifier: GPL-2.0-only
/* 5.7 made room for more than eight kinds of object for each driver. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

#ifndef CONTROL
PROBE_ASSERT(UVERBS_API_OBJ_KEY_NUM_DRIVER >= 10);
#else
PROBE_ASSERT(UVERBS_API_OBJ_KEY_NUM_DRIVER >= 8);
#endif
