/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PROBE_VERBS_H
#define RB_PROBE_VERBS_H

/*
 * For a question about ib_device_ops. A core without that table says no to each, which describes
 * the table that rb/verbs_table.h gives it.
 */
#include "probe.h"
#include <rdma/ib_verbs.h>

#ifdef INIT_RDMA_OBJ_SIZE
#define PROBE_VERBS(probe) probe
#else
#define PROBE_VERBS(probe) PROBE_ONLY(PROBE_ASSERT(0))
#endif

#endif
