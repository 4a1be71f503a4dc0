// SPDX-License-Identifier: GPL-2.0-only
/* 5.2 added strscpy_pad(). */
#include "probe.h"
#include <linux/string.h>

PROBE_NAME(strscpy_pad);
