// To change what UMR cannot, mlx5 revokes a region and gives its pages to a new one. An older core
// cannot take the new one, so it goes the way of a region without pages, which leaves the old one working.
//
// providers: mlx5
// covers: \bif \(!mr->umem \|\|[^;]*;[^;]*\bmlx5r_umr_revoke_mr\(

@@
identifier mr, err;
statement otherwise;
@@
 mlx5_ib_rereg_user_mr(...)
 {
 <...
 if (
-	!mr->umem
+	!IS_ENABLED(HAVE_IB_REREG_RETURNS_MR) || !mr->umem
	|| is_odp_mr(mr) || is_dmabuf_mr(mr))
	otherwise
 err = mlx5r_umr_revoke_mr(mr);
 ...>
 }
