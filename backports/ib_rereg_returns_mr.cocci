// To change what UMR cannot, mlx5 revokes a region and gives its pages to a new one. An older core
// cannot take the new one, so the refusal has to come while the old one still works.
//
// providers: mlx5
// covers: \bif \(!mr->umem \|\| is_odp_mr\(mr\) \|\| is_dmabuf_mr\(mr\)\)\s*return\b

@@
identifier mr;
@@
 mlx5_ib_rereg_user_mr(...)
 {
 <...
 if (
-	!mr->umem
+	!IS_ENABLED(HAVE_IB_REREG_RETURNS_MR) || !mr->umem
	|| is_odp_mr(mr) || is_dmabuf_mr(mr))
	return ERR_PTR(-EOPNOTSUPP);
 ...>
 }
