// SPDX-License-Identifier: GPL-2.0-only
/* 5.1 added list_is_first(). */
#include "probe.h"
#include <linux/list.h>

PROBE_NAME(list_is_first);
