// SPDX-License-Identifier: GPL-2.0-only
/* 5.8 destroys an object whose method fails after making it. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

PROBE_NAME(uverbs_finalize_uobj_create);
