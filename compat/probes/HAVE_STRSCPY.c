// SPDX-License-Identifier: GPL-2.0-only
/* 4.3 added strscpy(), which 6.9 made a macro. */
#include "probe.h"
#include <linux/string.h>

#ifndef strscpy
PROBE_NAME(strscpy);
#endif
