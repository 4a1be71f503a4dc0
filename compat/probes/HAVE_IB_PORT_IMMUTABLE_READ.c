// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 added this. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_NAME(ib_port_immutable_read);
