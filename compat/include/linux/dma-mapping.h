/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_DMA_MAPPING_H
#define RB_LINUX_DMA_MAPPING_H

#include_next <linux/dma-mapping.h>

#ifdef HAVE_DMA_ZALLOC_COHERENT
#undef dma_alloc_coherent
#define dma_alloc_coherent dma_zalloc_coherent
#endif

#endif
