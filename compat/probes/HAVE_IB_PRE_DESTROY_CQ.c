// SPDX-License-Identifier: GPL-2.0-only
/* 6.17, and stable releases, can stop a kernel's CQ before they free it. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, pre_destroy_cq));
