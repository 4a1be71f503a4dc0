// SPDX-License-Identifier: GPL-2.0-only
// Title: RDMA/mlx5: Set user priority for DCT
// Upstream: 1ab52ac1e9bc9391f592c9fa8340a6e3e9c36286
// File: drivers/infiniband/hw/mlx5/qp.c
// Affects: MLX5_SET \( dctc ,
// Present: MLX5_SET \( dctc , \w+ , eth_prio ,
// Needs: RDMA_AH_ATTR_TYPE_ROCE
//
// Without the priority in its context, a DC target on RoCE answers in traffic class 0,
// outside the lossless one that the user chose.

@@
expression context, attr;
@@
  MLX5_SET(dctc, context, hop_limit, attr->ah_attr.grh.hop_limit);
+ if (attr->ah_attr.type == RDMA_AH_ATTR_TYPE_ROCE)
+	MLX5_SET(dctc, context, eth_prio, attr->ah_attr.sl & 0x7);
