// EL7 keeps the callbacks for QCN and for buffers in a second table.
//
// providers: mlx4 mlx5
// covers: dcbnl_ops = &(mlx4_en|mlx5e)_dcbnl_ops;(?!\s*rb_set_dcbnl_ext)

@@
expression dev;
@@
 dev->dcbnl_ops = &\(mlx4_en_dcbnl_ops\|mlx5e_dcbnl_ops\);
+rb_set_dcbnl_ext(dev);
