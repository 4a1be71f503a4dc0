// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.0, coherent memory was sure to be zeroed only by a call of its own. */
#include "probe.h"
#include <linux/dma-mapping.h>

PROBE_NAME(dma_zalloc_coherent);
