// An older core calls destroy_cq, which does both halves.
//
// providers: mlx5
// covers: \.(pre|post)_destroy_cq\b
// optional: earlier releases of the baseline have no such callbacks

@pre_destroy_cq@
identifier ops;
expression value;
@@
 struct ib_device_ops ops = {
+#ifdef HAVE_IB_PRE_DESTROY_CQ
 	.pre_destroy_cq = value,
+#endif
 };

@post_destroy_cq@
identifier ops;
expression value;
@@
 struct ib_device_ops ops = {
+#ifdef HAVE_IB_PRE_DESTROY_CQ
 	.post_destroy_cq = value,
+#endif
 };
