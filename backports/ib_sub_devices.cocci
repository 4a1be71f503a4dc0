// Without sub devices, no device is the management device of a plane, and none can be made.
//
// providers: mlx5
// covers: \bRDMA_DEVICE_TYPE_SMI\b
// covers: \bmlx5_ib_(add|del)_sub_dev\b
// covers: \b(add|del)_sub_dev\b|\bib_mark_name_assigned_by_user\b
// optional: 6.10's drivers have no such code

@@
expression dev;
@@
(
-dev->type == RDMA_DEVICE_TYPE_SMI
+rb_ib_is_smi(dev)
|
-dev.type == RDMA_DEVICE_TYPE_SMI
+rb_ib_is_smi(&dev)
|
-dev.type != RDMA_DEVICE_TYPE_SMI
+!rb_ib_is_smi(&dev)
)

@@
@@
+#ifdef HAVE_IB_SUB_DEVICES
 ib_mark_name_assigned_by_user(...);
+#endif

@callback@
identifier ops, f;
identifier member = { add_sub_dev, del_sub_dev };
@@
 struct ib_device_ops ops = {
+#ifdef HAVE_IB_SUB_DEVICES
 	.member = f,
+#endif
 };

// spatch guards the prototypes along with the functions.
@@
identifier callback.f;
type T;
@@
+#ifdef HAVE_IB_SUB_DEVICES
 static T f(...) { ... }
+#endif
