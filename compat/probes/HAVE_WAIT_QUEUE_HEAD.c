// SPDX-License-Identifier: GPL-2.0-only
/* 4.13 renamed __wait_queue_head. */
#include "probe.h"
#include <linux/wait.h>

PROBE_STRUCT(wait_queue_head);
