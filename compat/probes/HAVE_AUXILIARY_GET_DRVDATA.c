// SPDX-License-Identifier: GPL-2.0-only
/* 5.17 added this. */
#include "probe.h"
#include <linux/auxiliary_bus.h>

PROBE_NAME(auxiliary_get_drvdata);
