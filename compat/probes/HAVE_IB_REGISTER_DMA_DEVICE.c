// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 takes the device for DMA at registration, instead of the parent. */
#include "verbs.h"

PROBE_VERBS(PROBE_CALL(ib_register_device(NULL, NULL, NULL), ib_register_device(NULL, NULL)));
