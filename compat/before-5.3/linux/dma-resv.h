/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_3_LINUX_DMA_RESV_H
#define RB_BEFORE_5_3_LINUX_DMA_RESV_H

#include_next <linux/dma-resv.h>

/* Only for a umem that is a dma-buf, of which there is none. */
#define dma_resv_lock(resv, context) WARN_ON_ONCE(1)
#define dma_resv_unlock(resv) WARN_ON_ONCE(1)

#endif
