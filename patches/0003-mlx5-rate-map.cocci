// SPDX-License-Identifier: GPL-2.0-only
// Title: RDMA/mlx5: Fix mlx5 rates to IB rates map
// Upstream: 6fe6e568639859db960c8fcef19a2ece1c2d7eae
// File: drivers/infiniband/hw/mlx5/qp.c
// Affects: static_rate
// Faulty: static_rate - (5|MLX5_STAT_RATE_OFFSET) \W
// Present: mlx5_to_ib_rate_map \( [\w>.-]* static_rate \)
// Needs: IB_RATE_25_GBPS IB_RATE_50_GBPS IB_RATE_56_GBPS
// Needs: IB_RATE_100_GBPS IB_RATE_200_GBPS IB_RATE_400_GBPS
//
// The device's lowest rate codes stand for the newest speeds, so subtracting the
// offset gives a wrong rate, or a negative one. ib_core interprets the result: on a
// core that lacks one of the rates, the map cannot be had.

@@
expression ah, rate;
@@
  rdma_ah_set_static_rate(ah,
- rate ? rate - \(5 \| MLX5_STAT_RATE_OFFSET\) : 0
+ mlx5_to_ib_rate_map(rate)
  )

// Before 4.12 the member was set directly.
@@
expression ah, rate;
@@
  ah->static_rate =
- rate ? rate - \(5 \| MLX5_STAT_RATE_OFFSET\) : 0
+ mlx5_to_ib_rate_map(rate)
