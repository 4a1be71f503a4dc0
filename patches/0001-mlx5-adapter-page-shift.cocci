// SPDX-License-Identifier: GPL-2.0-only
// Title: mlx5: Use enum to indicate adapter page size
// Upstream: 1b77d2bd753d119eedcbc08fda58934307676554
// File: drivers/infiniband/hw/mlx5/qp.c
// Affects: page_shift
// Faulty: page_shift - 12 \W
// Present: page_shift - MLX5_ADAPTER_PAGE_SHIFT
//
// The device counts page sizes from 4 KiB, whatever the host's pages are.

@@
expression buf;
@@
(
  page_shift -
- 12
+ MLX5_ADAPTER_PAGE_SHIFT
|
  buf.page_shift -
- 12
+ MLX5_ADAPTER_PAGE_SHIFT
|
  buf->page_shift -
- 12
+ MLX5_ADAPTER_PAGE_SHIFT
)
