// SPDX-License-Identifier: GPL-2.0-only
/* By 5.3 the callbacks are in a table, and the core allocates the common objects. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device, ops));
