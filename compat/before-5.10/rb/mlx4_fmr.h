/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_MLX4_FMR_H
#define RB_RB_MLX4_FMR_H

/*
 * Fast memory regions, which 5.8 removed, and which iSER, SRP, RDS and Lustre use on older kernels.
 * One is mapped without a command, and so from any context: the driver edits the device's tables
 * where they lie in memory. Only a physical function has them there.
 *
 * This is what mlx4_core's half, rb/mlx4_fmr_core.h, offers to mlx4_ib's, rb/mlx4_fmr_verbs.h.
 */
#include <linux/mlx4/device.h>

struct rb_mlx4_fmr {
	struct mlx4_mr mr;
	void *entry;
	__be64 *pages;
	dma_addr_t pages_dma;
};

/* The MR is enabled, and its page list lies within one page of memory. */
int rb_mlx4_fmr_locate(struct mlx4_dev *dev, struct rb_mlx4_fmr *fmr);
/* Gives it a new key. With no pages, it is left as mlx4_mr_free() needs it. */
void rb_mlx4_fmr_map(struct mlx4_dev *dev, struct rb_mlx4_fmr *fmr, const u64 *pages, int count,
		     u64 iova);
/* The device may use what it has cached until mlx4_SYNC_TPT(). */
void rb_mlx4_fmr_unmap(struct rb_mlx4_fmr *fmr);

#endif
