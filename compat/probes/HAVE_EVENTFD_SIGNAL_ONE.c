// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 dropped eventfd_signal()'s count. */
#include "probe.h"
#include <linux/eventfd.h>

PROBE_CALL(eventfd_signal(NULL), eventfd_signal(NULL, 1));
