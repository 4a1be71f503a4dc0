// The callback only names the driver's own QP types, for which an older core has no attribute.
//
// providers: mlx5
// covers: \bRDMA_NLDEV_ATTR_RES_SUBTYPE\b
// covers: \bfill_res_qp_entry\b

@fill_res_qp_entry@
identifier ops, f;
@@
 struct ib_device_ops ops = {
+#ifdef HAVE_NLDEV_RES_SUBTYPE
 	.fill_res_qp_entry = f,
+#endif
 };

@@
identifier fill_res_qp_entry.f;
type T;
@@
+#ifdef HAVE_NLDEV_RES_SUBTYPE
 static T f(...) { ... }
+#endif
