// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 tells from a driver's callbacks which commands it has. */
#include "verbs.h"

PROBE_VERBS(PROBE_MEMBER(ib_device_ops, create_user_ah));
