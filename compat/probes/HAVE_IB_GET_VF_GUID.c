// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 reads a VF's GUIDs. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, get_vf_guid));
