// SPDX-License-Identifier: GPL-2.0-only
/* 6.10 moved this from the AF_XDP pool to the device. */
#include "probe.h"
#include <linux/dma-mapping.h>

PROBE_NAME(dma_dev_need_sync);
