// SPDX-License-Identifier: GPL-2.0-only
/* 5.6 gives drivers a file object's references. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

PROBE_NAME(uverbs_uobject_fd_release);
