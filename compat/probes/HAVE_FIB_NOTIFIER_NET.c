// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 notifies of the routes of one namespace. */
#include "probe.h"
#include <net/fib_notifier.h>

PROBE_CALL(unregister_fib_notifier(NULL, NULL), unregister_fib_notifier(NULL));
