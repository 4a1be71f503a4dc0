// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 passes a tasklet itself to its callback. */
#include "probe.h"
#include <linux/interrupt.h>

PROBE_NAME(tasklet_setup);
