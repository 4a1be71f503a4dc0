// SPDX-License-Identifier: GPL-2.0-only
/* 4.20 added list_bulk_move_tail(). */
#include "probe.h"
#include <linux/list.h>

PROBE_NAME(list_bulk_move_tail);
