// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 has a callback for each kind of resource, and raw dumps. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, fill_res_qp_entry_raw));
