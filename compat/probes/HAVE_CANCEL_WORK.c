// SPDX-License-Identifier: GPL-2.0-only
/* 5.19 exports this again. */
#include "probe.h"
#include <linux/workqueue.h>

PROBE_NAME(cancel_work);
