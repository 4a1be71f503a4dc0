// An older ib_device has no table of callbacks, and an older bundle no udata.
//
// providers: mana mlx4 mlx5
// covers: \bib_?dev(->|\.)ops\.|&attrs->driver_udata
// optional: 6.10's mana has no such code

@@
identifier member;
expression dev;
@@
-dev->ib_dev.ops.member
+rb_ib_ops(&dev->ib_dev)->member

@@
identifier member;
struct ib_device *ibdev;
@@
-ibdev->ops.member
+rb_ib_ops(ibdev)->member

@@
identifier attrs;
@@
-&attrs->driver_udata
+rb_driver_udata(attrs)
