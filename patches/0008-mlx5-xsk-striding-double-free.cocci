// SPDX-License-Identifier: GPL-2.0-only
// Title: net/mlx5e: Do not free the AF_XDP buffers of a striding request again after a failed refill
// File: drivers/net/ethernet/mellanox/mlx5/core/en/xsk/rx.c
// Affects: bitmap_zero \( \w+ -> skip_release_bitmap ,
// Present: bitmap_fill \( \w+ -> skip_release_bitmap ,
//
// The request's old buffers are freed before each attempt. A pool of Linux 6.1 or later ignores
// the second time, and an older one lists the buffer twice.

@@
identifier rq, wi;
@@
  mlx5e_xsk_alloc_rx_mpwqe(struct mlx5e_rq *rq, ...)
  {
  struct mlx5e_mpw_info *wi = ...;
  <...
+ bitmap_fill(wi->skip_release_bitmap, rq->mpwqe.pages_per_wqe);
  rq->stats->buff_alloc_err++;
  ...>
  }
