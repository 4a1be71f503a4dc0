// EL7 keeps the callbacks for QCN in a second table.
//
// providers: mlx4
// covers: dcbnl_ops = &mlx4_en_dcbnl_ops;(?!\s*rb_set_dcbnl_ext)

@@
expression dev;
@@
 dev->dcbnl_ops = &mlx4_en_dcbnl_ops;
+rb_set_dcbnl_ext(dev);
