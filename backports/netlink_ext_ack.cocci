// EL7 calls a parameter's validate callback, and a notifier, without an extack.
//
// providers: mlx4 mlx5
// covers: info\.extack
// covers: devlink_param_value \w+,\s*struct netlink_ext_ack \*\w+\)(?>(?s:.*?)\n\})(?!\s*RB_DEFINE_PARAM_VALIDATE)

@validate@
identifier f, devlink, id, value, extack;
declarer name RB_DEFINE_PARAM_VALIDATE;
typedef u32;
@@
 f(struct devlink *devlink, u32 id, union devlink_param_value value,
   struct netlink_ext_ack *extack) { ... }
+RB_DEFINE_PARAM_VALIDATE(f);

@@
identifier validate.f;
@@
 \(DEVLINK_PARAM_GENERIC\|DEVLINK_PARAM_DRIVER\)(...,
-	f
+	rb_param_validate(f)
 	)

@@
struct netdev_notifier_changeupper_info *change;
@@
-change->info.extack
+rb_notifier_extack(change->info)
