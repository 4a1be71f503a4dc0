/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_DMA_MAPPING_H
#define RB_BEFORE_4_4_LINUX_DMA_MAPPING_H

#include_next <linux/dma-mapping.h>

static inline int rb_dma_set_mask_and_coherent(struct device *dev, u64 mask)
{
	return dma_set_mask(dev, mask) ?: dma_set_coherent_mask(dev, mask);
}
#define dma_set_mask_and_coherent rb_dma_set_mask_and_coherent

#endif
