// SPDX-License-Identifier: GPL-2.0-only
/* 5.19 split the kernel's own capability flags from those for user space. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_device_attr, kernel_cap_flags);
