// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 added the auxiliary bus. */
#include "probe.h"
#include <linux/mod_devicetable.h>

PROBE_STRUCT(auxiliary_device_id);
