// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 made vm_flags read-only, behind accessors. */
#include "probe.h"
#include <linux/mm.h>

PROBE_NAME(vm_flags_clear);
