// SPDX-License-Identifier: GPL-2.0-only
/* 6.3 lets each queue have its own device for DMA. */
#include "probe.h"
#include <linux/vdpa.h>

PROBE_ONLY(PROBE_MEMBER(vdpa_config_ops, get_vq_dma_dev));
