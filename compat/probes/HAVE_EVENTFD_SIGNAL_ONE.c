// SPDX-License-Identifier: GPL-2.0-only
/* 6.8 dropped eventfd_signal()'s count. */
#include "probe.h"
#include <linux/eventfd.h>

#ifndef CONTROL
extern typeof(eventfd_signal(NULL)) *PROBE_UNIQUE;
#else
extern typeof(eventfd_signal(NULL, 1)) *PROBE_UNIQUE;
#endif
