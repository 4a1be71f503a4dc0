// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 reads a VF's GUIDs. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_device_ops, get_vf_guid);
