// Let an older core register the instance outside the lock; see compat/include/net/devlink.h.
//
// providers: mlx5
// covers: \bdevl_(un)?register\(

@probe exists@
identifier f;
expression devlink;
@@
 f(...) { ... devl_register(devlink); ... }

@@
identifier probe.f;
expression probe.devlink, err;
@@
 f(...)
 {
 <...
 devl_unlock(devlink);
+rb_devlink_register_late(devlink, err);
 return err;
 ...>
 }

@exists@
expression devlink;
@@
+rb_devlink_unregister_early(devlink);
 devl_lock(devlink);
 ... when != devl_register(devlink)
 devl_unregister(devlink);

@@
@@
(
-devl_register
+rb_devl_register
|
-devl_unregister
+rb_devl_unregister
)
 (...)
