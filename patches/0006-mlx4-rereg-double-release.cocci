// SPDX-License-Identifier: GPL-2.0-only
// Title: IB/mlx4: Forget what a failed re-registration has released or never got
// File: drivers/infiniband/hw/mlx4/mr.c
// Affects: mlx4_ib_rereg_user_mr \(
// Faulty: ib_umem_release \( (\w+) -> umem \) ; goto release_mpt_entry ;
// Present: ib_umem_release \( (\w+) -> umem \) ; \1 -> umem = NULL ; goto release_mpt_entry ;
// Present: mmr \. mtt \. order = -1 ;
//
// The region keeps its pointer to the pages, so deregistering it releases them again. That also
// frees a range of the translation table that could not be allocated.

@@
struct mlx4_ib_mr *mr;
expression err;
@@
  err = mlx4_mr_rereg_mem_write(..., &mr->mmr, ...);
  if (err) {
+ 	mr->mmr.mtt.order = -1;
  	...
  }

@@
struct mlx4_ib_mr *mr;
@@
  ib_umem_release(mr->umem);
+ mr->umem = NULL;
  goto release_mpt_entry;
