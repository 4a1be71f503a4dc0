/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_SCATTERLIST_H
#define RB_LINUX_SCATTERLIST_H

#include_next <linux/scatterlist.h>

#ifndef for_each_sgtable_dma_sg
#define for_each_sgtable_dma_sg(table, sg, i) for_each_sg((table)->sgl, sg, (table)->nents, i)
#endif

#endif
