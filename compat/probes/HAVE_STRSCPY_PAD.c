// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 added strscpy_pad(), and 6.9 made it a macro. */
#include "probe.h"
#include <linux/string.h>

#ifndef strscpy_pad
PROBE_NAME(strscpy_pad);
#endif
