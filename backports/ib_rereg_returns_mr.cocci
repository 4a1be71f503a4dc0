// An older core keeps the memory of an MR that has been replaced; see rb/verbs_rereg.h.
//
// providers: mlx5
// covers: \bmlx5_free_priv_descs\(mr\);\s+kfree\(mr\);\s+return 0;

@@
identifier f =~ "mlx5_ib_dereg_mr$";
symbol mr;
@@
 f(...)
 {
 <...
-kfree(mr);
+rb_free_mr(&mr->ibmr);
 ...>
 }
