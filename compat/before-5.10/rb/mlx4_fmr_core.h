/* SPDX-License-Identifier: GPL-2.0-only */
/* For the end of mlx4_core's mr.c; see rb/mlx4_fmr.h. */
#include <rb/mlx4_fmr.h>

int rb_mlx4_fmr_locate(struct mlx4_dev *dev, struct rb_mlx4_fmr *fmr)
{
	struct mlx4_mr_table *tables = &mlx4_priv(dev)->mr_table;

	fmr->entry = mlx4_table_find(&tables->dmpt_table, key_to_hw_index(fmr->mr.key), NULL);
	fmr->pages = mlx4_table_find(&tables->mtt_table, fmr->mr.mtt.offset, &fmr->pages_dma);
	return fmr->entry && fmr->pages ? 0 : -ENOMEM;
}
EXPORT_SYMBOL_GPL(rb_mlx4_fmr_locate);

/* An entry's first byte says whose it is. The device must see it change between the edits. */
static void rb_fmr_hand_over(struct rb_mlx4_fmr *fmr, u8 owner)
{
	wmb();
	WRITE_ONCE(*(u8 *)fmr->entry, owner);
	wmb();
}

void rb_mlx4_fmr_map(struct mlx4_dev *dev, struct rb_mlx4_fmr *fmr, const u64 *pages, int count,
		     u64 iova)
{
	/* The bits above the index count the mappings. */
	u32 key = key_to_hw_index(fmr->mr.key) + dev->caps.num_mpts;
	struct device *device = &dev->persist->pdev->dev;
	struct mlx4_mpt_entry *entry = fmr->entry;
	int i;

	rb_fmr_hand_over(fmr, MLX4_MPT_STATUS_SW);
	if (count) {
		dma_sync_single_for_cpu(device, fmr->pages_dma, count * sizeof(u64), DMA_TO_DEVICE);
		for (i = 0; i < count; i++)
			fmr->pages[i] = cpu_to_be64(pages[i] | MLX4_MTT_FLAG_PRESENT);
		dma_sync_single_for_device(device, fmr->pages_dma, count * sizeof(u64),
					   DMA_TO_DEVICE);
	}
	entry->key = entry->lkey = cpu_to_be32(key);
	entry->start = cpu_to_be64(iova);
	entry->length = cpu_to_be64((u64)count << fmr->mr.mtt.page_shift);
	rb_fmr_hand_over(fmr, MLX4_MPT_STATUS_HW);
	fmr->mr.key = hw_index_to_key(key);
}
EXPORT_SYMBOL_GPL(rb_mlx4_fmr_map);

void rb_mlx4_fmr_unmap(struct rb_mlx4_fmr *fmr)
{
	rb_fmr_hand_over(fmr, MLX4_MPT_STATUS_SW);
}
EXPORT_SYMBOL_GPL(rb_mlx4_fmr_unmap);
