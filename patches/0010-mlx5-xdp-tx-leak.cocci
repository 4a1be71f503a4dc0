// SPDX-License-Identifier: GPL-2.0-only
// Title: net/mlx5e: Give back an XDP_TX frame and its mapping when the send queue is full
// File: drivers/net/ethernet/mellanox/mlx5/core/en/xdp.c
// Affects: xdptxd -> dma_addr = dma_addr
// Faulty: dma_mapping_error [^{}]* \{ [^{}]* \} xdptxd -> dma_addr = dma_addr ; if \( [^;{}]* \) return false ;
// Present: dma_unmap_single \( sq -> pdev , dma_addr , xdptxd -> len , DMA_TO_DEVICE \) ; xdp_return_frame \( xdpf \) ;
//
// Upstream only AF_XDP goes this way. Where a pool counts no fragments, every XDP_TX frame does.
// Drivers from before 6.4 send through other code, which this fix leaves alone.

@@
expression failed;
identifier sq, xdptxd, xdpf, dma_addr;
@@
  if (dma_mapping_error(sq->pdev, dma_addr)) {
  	xdp_return_frame(xdpf);
  	return false;
  }
  xdptxd->dma_addr = dma_addr;
  if (failed)
- 	return false;
+ 	goto err_unmap;
  ...
  return true;
+err_unmap:
+ dma_unmap_single(sq->pdev, dma_addr, xdptxd->len, DMA_TO_DEVICE);
+ xdp_return_frame(xdpf);
+ return false;
