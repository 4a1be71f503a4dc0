// SPDX-License-Identifier: GPL-2.0-only
/* 4.19 resolves the source GID of an address for the driver. This marks its generation. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_global_route, sgid_attr);
