// SPDX-License-Identifier: GPL-2.0-only
/* 6.11 added sub devices, for the planes of a multi-plane port. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, add_sub_dev));
